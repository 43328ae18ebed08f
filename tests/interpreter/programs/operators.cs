Money? some = new Money(2), none = null;
Console.WriteLine($"{(some + some)?.Amount} {(some + none).HasValue} {some == none} {none == null} {(-some)?.Amount} {some > none}");
int? amount = (int?)some, missing = (int?)none;
Console.WriteLine($"{amount} [{missing}] {Sum(new Money(1), new Money(4)).Amount}");
var money = new Money(1);
Console.WriteLine($"{money++.Amount} {money.Amount} {(new Flag(false) && Loud()).Value} {(new Flag(false) || Loud()).Value}");
byte small = 250;
small += 10;
char letter = 'a';
letter++;
var color = Color.Red;
color++;
Console.WriteLine($"{small} {letter} {color} {color - Color.Red} {~Color.Red} {color | Color.Blue} {(Color?)color == Color.Green}");
try { checked { small -= 10; } } catch (OverflowException) { Console.WriteLine("overflow"); }
long wide = int.MaxValue;
int negative = -7;
Console.WriteLine($"{wide * wide * 4} {wide + 1} {negative / 2} {negative % 2} {negative * 1_000_000_000} {(wide & negative).GetType().Name}");
(long, object) widened = (negative, 2);
(int, int)? pair = (1, 2);
(long, long)? wider = pair;
Console.WriteLine($"{widened} {wider} {pair == (1, 2)} {"a" + null + 1 + 'c' + missing + 1.5f + color}");
Action first = Hello, second = Hello;
Console.WriteLine($"{first == second} {(first + second - first) == second} {first - second == null} {Same("a", new string('a', 1))}");
var grid = new int[2, 3] { { 1, 2, 3 }, { 4, 5, 6 } };
grid[1, 2] *= 2;
try { grid[0, 3] = grid[1, 2]; } catch (IndexOutOfRangeException) { Console.WriteLine($"{grid[1, 2]} {grid.Length}"); }
Console.WriteLine($"{Describe<int?>(null)} {Describe<int?>(1)} {Describe(0)} {Describe<string>(null)} {Make<Money>().Amount} {Make<List<int>>().Count}");

static void Hello() { }
static Flag Loud() { Console.WriteLine("evaluated"); return new Flag(true); }
static bool Same<T>(T left, T right) where T : class => left == right;
static T Sum<T>(T left, T right) where T : IAddable<T> => left + right;
static T Make<T>() where T : new() => new T();
static string Describe<T>(T value) => value == null ? "null" : value is int n ? $"int{n}" : value.ToString();

enum Color : byte { Red = 1, Green, Blue = 4 }
interface IAddable<T> where T : IAddable<T> { static abstract T operator +(T left, T right); }
readonly record struct Money(int Amount) : IAddable<Money>
{
    public Money() : this(42) { }
    public static Money operator +(Money left, Money right) => new(left.Amount + right.Amount);
    public static Money operator -(in Money value) => new(-value.Amount);
    public static Money operator ++(Money value) => new(value.Amount + 1);
    public static bool operator >(Money left, Money right) => left.Amount > right.Amount;
    public static bool operator <(Money left, Money right) => left.Amount < right.Amount;
    public static explicit operator int(Money value) => value.Amount;
}
record Flag(bool Value)
{
    public static bool operator true(Flag flag) => flag.Value;
    public static bool operator false(Flag flag) => !flag.Value;
    public static Flag operator &(Flag left, Flag right) => new(left.Value && right.Value);
    public static Flag operator |(Flag left, Flag right) => new(left.Value || right.Value);
}
