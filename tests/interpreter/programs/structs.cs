Point p;
p.X = 1;
p.Y = 2;
ref int x = ref p.X;
p = new Point { X = 5 };
Console.WriteLine(x);
p.Reset();
Console.WriteLine(p.X);
var holder = new Holder();
holder.Fixed.Move();
holder.Loose.Move();
holder.Property.Move();
Console.WriteLine($"{holder.Fixed.X} {holder.Loose.X} {holder.Property.X}");
var points = new Point[2];
points[0].Move();
var list = new List<Point> { points[0] };
list[0].Move();
Console.WriteLine($"{points[0].X} {points[1].X} {list[0].X}");
Peek(points[0]);
Twice(ref points[1]);
Console.WriteLine($"{points[0].X} {points[1].X}");
Action move = p.Move;
move();
Console.WriteLine(p.X);
var nested = (First: p, Second: 1);
var other = nested;
other.First.Move();
Console.WriteLine($"{nested.First.X} {other.First.X}");
Larger(ref points[0].X, ref points[1].X) = 9;
Console.WriteLine(points[1].X);

static void Peek(in Point point) => point.Move();
static void Twice<T>(ref T value) where T : IMovable { value.Move(); value.Move(); }
static ref int Larger(ref int a, ref int b) => ref a > b ? ref a : ref b;

interface IMovable { void Move(); }
struct Point : IMovable { public int X, Y; public void Move() => X++; public void Reset() => this = default; }
class Holder { public readonly Point Fixed; public Point Loose; public Point Property { get; set; } }
