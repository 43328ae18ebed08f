using static Steps;

int n = 1;
var person = new Person("a", n++) { Note = $"{n++}", Score = await Later(n++), Rank = n++ };
Console.WriteLine(person);
var dto = new Dto { Id = n++, Name = await Later("b") + n++, Size = await Later(n++) };
Console.WriteLine($"{dto.Id} {dto.Name} {dto.Size} {dto.Tags.Count}");
Console.WriteLine(person with { Age = n++, Name = await Change(person), Note = "c" });
Person nobody = null;
try { _ = nobody with { Name = await Later("never") }; } catch (NullReferenceException) { Console.WriteLine("null"); }
Console.WriteLine(new Point { X = await Later(1), Y = 2 } with { Y = await Later(3) });
static async Task<string> Change(Person person) { await Task.Yield(); person.Rank = -1; return "changed"; }

record Person(string Name, int Age) { public string Note { get; init; } public int Score { get; init; } public int Rank { get; set; } }
class Entity { public int Id { get; init; } }
class Dto : Entity
{
    public required string Name { get; init; } = string.Empty;
    public required int Size;
    public List<string> Tags { get; init; } = [];
    public Dictionary<int, int> Map { get; } = new();
}
readonly record struct Point(int X, int Y);

static class Steps
{
    public static async Task<T> Later<T>(T value)
    {
        await Task.Yield();
        Console.WriteLine($"awaited {value}");
        return value;
    }
}
