int max = int.MaxValue, min = int.MinValue, minusOne = -1;
double huge = 1e30, nan = double.NaN;
Console.WriteLine($"{max + 1} {max * 2} {-min} {(byte)max} {(short)70000.5.CompareTo(0)} {(uint)minusOne} {(ulong)minusOne}");
Console.WriteLine($"{(int)huge} {(long)-huge} {(uint)-huge} {(int)nan} {(byte)huge} {(short)huge} {(float)huge} {0.1f + 0.2f}");
Try(() => min / minusOne);
Try(() => min % minusOne);
Try(() => checked(max + 1));
Try(() => checked((byte)max));
Try(() => checked((int)huge));
decimal one = 1m, top = decimal.MaxValue;
Console.WriteLine($"{one / 3} {2 * one / 3} {100 * one / 3} {1.10m * 1.10m * one} {10 * one / 4} {one / 0.01m} {1.00m / one} {(decimal)(huge / 1e29)}");
Try(() => top + one);
Try(() => (int)top);
Try(() => (decimal)huge);
int? some = 2, none = null;
bool? unknown = null;
Console.WriteLine($"[{some + none}] {some * some} {none < 1} {none == null} {some != none} {unknown & false} [{unknown | false}] [{-none}]");
Try(() => (int)none);

static void Try(Func<object> compute)
{
    try { Console.WriteLine(compute()); }
    catch (Exception e) { Console.WriteLine($"{e.GetType().Name}: {e.Message}"); }
}
