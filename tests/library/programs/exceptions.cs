// Messages and text of exceptions, guards, enums and type names.
Console.WriteLine(new InvalidOperationException("outer", new FormatException("inner")));
Console.WriteLine(new AggregateException(new IOException("a"), new IOException("b")));
Console.WriteLine(new AggregateException("Top.", new AggregateException(new IOException("a"))).Flatten().Message);
Console.WriteLine(new AggregateException(new IOException("a", new FormatException("b"))).GetBaseException().Message);
Console.WriteLine($"{new InvalidOperationException(null).Message} {new ArgumentNullException("p", "Gone.").Message} {new ObjectDisposedException(null).Message} {new HttpRequestException().Message} {new Late().Message}");
Do(() => new AggregateException("Top.", new IOException("a"), new FormatException("b")).Handle(e => e is IOException));
int count = 5;
Do(() => ArgumentOutOfRangeException.ThrowIfZero(count - 5));
Do(() => ArgumentOutOfRangeException.ThrowIfNegativeOrZero(-count));
Do(() => ArgumentOutOfRangeException.ThrowIfGreaterThan(count, 4));
Do(() => ArgumentOutOfRangeException.ThrowIfLessThanOrEqual(count, 5));
Do(() => ArgumentOutOfRangeException.ThrowIfNotEqual(count, 4));
Do(() => ArgumentException.ThrowIfNullOrWhiteSpace(" ", "name"));
Do(() => ObjectDisposedException.ThrowIf(true, typeof(Late)));
Try(() => count switch { 1 => "one" });
Console.WriteLine($"{(Mode)3} {(Mode)3:F} {Mode.Write:X} {(Mode)0} {Enum.Parse<Mode>("read, WRITE", true):D} {Enum.Parse(typeof(Mode), "2")} {Enum.GetName(Mode.Read)} {Enum.IsDefined(typeof(Mode), "Read")} {Mode.Read.CompareTo(Mode.Write)}");
Try(() => Enum.Parse<Mode>(""));
Try(() => Mode.Read.ToString("Q"));
Console.WriteLine($"{typeof(Dictionary<int, string[]>.KeyCollection)} {typeof(int[,]).Name} {(1, "a").GetType()} {typeof(Late).BaseType} {typeof(int?).IsValueType} {Nullable.GetUnderlyingType(typeof(int?))} {typeof(Exception).IsAssignableFrom(typeof(Late))}");

static void Do(Action run) => Try(() => { run(); return "done"; });

static void Try(Func<object?> run)
{
    try { Console.WriteLine(run()); } catch (Exception e) { Console.WriteLine($"{e.GetType().Name}: {e.Message}"); }
}

enum Mode : short { Read = 1, Write = 2 }
class Late : TimeoutException;
