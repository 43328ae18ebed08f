// Doubles, floats and decimals as text, and the number types' own members.
using System.Globalization;

Show(new[] { 0.1 + 0.2, 1e15, 1e16, 1e17, 1.5e300, 1e-4, 1e-5, -0.0, 100.0, double.MaxValue, double.Epsilon, 1.0 / 3 });
Show(new[] { 0.1f, 1f / 3, 1e8f, 1e9f, 123456789f, float.MaxValue, float.Epsilon, 2.5f });
Show(new[] { 1.10m, 1m / 3, 100m, 0.000m, decimal.MaxValue, 1.5m * 2.00m, Math.Round(2.345m, 2), Math.Round(2.5m), Math.Floor(-1.5m) });
foreach (var format in new[] { "G", "G2", "N", "F0", "E3", "P0", "C0", "#,#", "0.00e+00", "#.#E0", "#,##0,K", "00.0#", "0.0‰", "'#'0", @"\#0", ".00", "0;minus 0;nil", "#" })
    Console.WriteLine($"{format}: {1234.5.ToString(format)} {(-0.0456m).ToString(format)} {9995.ToString(format)} {0.ToString(format)} {2.5f.ToString(format)}");
Console.WriteLine($"{long.MinValue:N0} {ulong.MaxValue:X} {(short)-2:x} {(sbyte)-1:B} {double.NaN:F2} {255:D2} {1e21:F0} {0.1f:F10} {0.1:G17}");
Console.WriteLine($"{5.CompareTo(9)} {((byte)5).CompareTo(9)} {double.NaN.CompareTo(1)} {double.NaN.Equals(double.NaN)} {1.0m.Equals(1.00m)} {true.CompareTo(false)}");
Console.WriteLine($"{42.GetHashCode()} {(-1L).GetHashCode()} {'a'.GetHashCode()} {true.GetHashCode()} {1.5.GetHashCode()}");
Console.WriteLine($"{int.Max(1, 2)} {double.IsNaN(0.0 / 0)} {int.IsEvenInteger(4)} {decimal.Round(1.005m, 2, MidpointRounding.AwayFromZero)} {1.50m.Scale}");
Console.WriteLine($"{Math.Round(2.675, 2)} {Math.Round(1.005, 2)} {Math.Round(-2.5, MidpointRounding.AwayFromZero)} {Math.Ceiling(-0.5)} {Math.Sqrt(-1)} {Math.Exp(1000)} {Math.Log(8, 2)} {Math.Pow(0, -1)}");
Console.WriteLine($"{MathF.Sqrt(2)} {MathF.PI} {Math.Max(1f, 2f)} {Math.Min(double.NaN, 1)} {Math.Abs(-1.50m)} {Math.Floor(2.7f)} {Math.BigMul(int.MaxValue, 2)}");
Console.WriteLine($"{int.Parse("ff", NumberStyles.HexNumber)} {int.Parse("(1,200)", NumberStyles.Any)} {decimal.Parse("-1,000.50")} {double.Parse(".5e1")} {float.Parse("1e50")} {double.Parse("NaN")}");
Console.WriteLine($"{Convert.ToInt64(-2.5)} {Convert.ToDecimal(0.1)} {Convert.ToDouble(1.5m)} {Convert.ToString(255, 8)} {Convert.ToInt32("-12", 10)} {Convert.ToBoolean(2)} {Convert.ToString(1.5)} {Convert.ToInt32(DayOfWeek.Friday)}");
Try(() => byte.Parse("256"));
Try(() => uint.Parse("-1"));
Try(() => long.Parse(""));
Try(() => decimal.Parse("1e5"));
Try(() => decimal.Parse("99999999999999999999999999999999"));
Try(() => bool.Parse("yes"));
Try(() => Convert.ToInt32(1e10));
Try(() => Convert.ToInt32(double.NaN));
Try(() => Convert.ToInt32("12", 2));
Try(() => Convert.ToInt32(new object()));
Try(() => Math.Round(1.5, 16));
Try(() => Math.Clamp(1, 5, 2));
Try(() => Math.Sign(double.NaN));
Try(() => 1.CompareTo("a"));
Try(() => 1.ToString("Q"));

static void Show<T>(IEnumerable<T> items) => Console.WriteLine(string.Join(" ", items));

static void Try(Func<object?> run)
{
    try { Console.WriteLine(run()); } catch (Exception e) { Console.WriteLine($"{e.GetType().Name}: {e.Message}"); }
}
