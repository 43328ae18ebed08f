using static Steps;

var grid = new Grid { [x: 1, y: 2] = "a", [y: Note(3), x: Note(4)] = "b", [5] = await Later("c") };
var nested = new Lists { [key: Note("k")] = { 1, await Later(2) } };
Console.WriteLine(nested["k"].Count);

class Grid
{
    public string this[int x, int y = 9] { set => Console.WriteLine($"[{x},{y}] = {value}"); }
}

class Lists
{
    readonly List<int> items = [];
    public List<int> this[string key] => items;
}

static class Steps
{
    public static async Task<T> Later<T>(T value)
    {
        await Task.Yield();
        Console.WriteLine($"awaited {value}");
        return value;
    }

    public static T Note<T>(T value)
    {
        Console.WriteLine($"evaluated {value}");
        return value;
    }
}
