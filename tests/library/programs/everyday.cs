// Library types as everyday programs mix them with their own.
using System.Collections;
using System.Collections.ObjectModel;
using System.Diagnostics;
using System.Numerics;
using System.Text;

Console.WriteLine($"{Total([1, 2])} {Total([0.5m, 1.25m])} {Largest(["b", "c", "a"])} {Largest([2.5, 1.5])}");
Console.WriteLine($"{new HashSet<Sku> { new("a"), new("a") }.Count} {new List<Sku> { new("a") }.Contains(new("a"))} {new Sku("a").Equals((object)new Sku("a"))}");
var deck = new Deck();
Console.WriteLine($"{string.Join(",", deck)} {deck.Count()} {deck.Cast<object>().Last()} {new List<int>(deck).Count}");
IEnumerable untyped = new[] { "x", "y" };
foreach (object item in untyped) Console.Write(item);
IEnumerator cursor = new List<int> { 4, 5 }.GetEnumerator();
while (cursor.MoveNext()) Console.Write(cursor.Current);
Console.WriteLine();

var groups = new Dictionary<string, List<(int Id, string Name)>>();
foreach (var (id, name) in new[] { (1, "ada"), (2, "al"), (3, "bo") })
{
    if (!groups.TryGetValue(name[..1], out var members)) groups[name[..1]] = members = [];
    members.Add((id, name));
}
foreach (var (letter, members) in groups.OrderByDescending(pair => pair.Value.Count)) Console.WriteLine($"{letter}: {string.Join("; ", members)}");
IReadOnlyDictionary<string, int> sizes = groups.ToDictionary(pair => pair.Key, pair => pair.Value.Count).AsReadOnly();
Console.WriteLine($"{sizes["a"]} {sizes.Values.Max()} {sizes.GetValueOrDefault("z")} {sizes.Keys.First()}");
var points = new Dictionary<int, Point> { [1] = new() { X = 1 } };
points.TryGetValue(1, out var point);
point.X = 9;
foreach (var copy in points.Values.ToList()) Console.WriteLine(copy.X);

var watched = new ObservableCollection<int> { 1, 2 };
watched.CollectionChanged += (_, e) => Console.WriteLine($"{e.Action} {e.NewStartingIndex} {e.OldStartingIndex} {e.OldItems?[0]}");
watched[0] = 5;
watched.Move(0, 1);
watched.Remove(2);

var watch = Stopwatch.StartNew();
var started = DateTime.UtcNow;
await Task.Delay(60);
Console.WriteLine($"{watch.ElapsedMilliseconds >= 50} {DateTime.UtcNow - started > TimeSpan.FromMilliseconds(50)} {watch.IsRunning}");
Console.WriteLine($"{new Celsius(21.55):F1} {new Celsius(3)} {string.Format("{0,8:F0}", new Celsius(7))} {(object)1.5f is IComparable} {"a" is IEnumerable<char>}");
object first = new(), second = new();
Console.WriteLine($"{first.GetHashCode() == first.GetHashCode()} {first.GetHashCode() == second.GetHashCode()} {(1, "a").GetHashCode() == (1, "a").GetHashCode()}");
string face = "a😀";
Console.WriteLine($"{char.IsSurrogatePair(face[1], face[2])} {char.ConvertToUtf32(face, 1):X} {int.Parse("x12".AsSpan(1))} {new StringBuilder().Append('a', 2).Insert(1, 1.5m)}");
Console.WriteLine(string.Join(Environment.NewLine, Enum.GetValues(typeof(DayOfWeek)).Cast<DayOfWeek>().Take(2)));

static T Total<T>(List<T> items) where T : INumber<T>
{
    T total = T.Zero;
    foreach (var item in items) total += item;
    return total;
}
static T Largest<T>(T[] items) where T : IComparable<T> => items.Aggregate((a, b) => a.CompareTo(b) > 0 ? a : b);

struct Point { public int X; }
class Sku(string code) : IEquatable<Sku>
{
    public string Code => code;
    public bool Equals(Sku? other) => Code == other?.Code;
    public override int GetHashCode() => Code.GetHashCode();
}
class Deck : IEnumerable<int>
{
    private readonly List<int> cards = [7, 8];
    public IEnumerator<int> GetEnumerator() => cards.GetEnumerator();
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}
readonly record struct Celsius(double Degrees) : IFormattable
{
    public string ToString(string? format, IFormatProvider? provider) => Degrees.ToString(format ?? "F2", provider) + "C";
}
