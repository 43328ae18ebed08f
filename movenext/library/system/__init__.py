"""Numbers, text, time, exceptions and the other basics."""

TYPES: dict[str, str] = {
    "objects": "Object ValueType Delegate Nullable Attribute IDisposable ICloneable IEquatable IComparable "
    "IFormatProvider IFormattable IObservable IObserver",
    "reflection": "Type",
    "delegates": "Action Func Predicate Comparison Converter EventHandler EventArgs",
    "enums": "Enum",
    "characters": "Char",
    "numbers": "Boolean SByte Byte Int16 UInt16 Int32 UInt32 Int64 UInt64 Single Double Decimal",
    "number_functions": "MidpointRounding",
    "generic_math": "INumber",
    "math": "Math MathF",
    "strings": "String StringSplitOptions",
    "string_comparison": "StringComparison",
    "arrays": "Array",
    "ranges": "Index Range",
    "console": "Console ConsoleColor",
    "timespan": "TimeSpan",
    "dispatch_info": "ExceptionDispatchInfo",
    "exceptions": "Exception SystemException AggregateException ApplicationException ArgumentException "
    "ArgumentNullException ArgumentOutOfRangeException ArithmeticException ArrayTypeMismatchException "
    "DirectoryNotFoundException DivideByZeroException EndOfStreamException FileNotFoundException FormatException "
    "HttpRequestException IndexOutOfRangeException InvalidCastException InvalidDataException "
    "InvalidOperationException IOException KeyNotFoundException NotImplementedException NotSupportedException "
    "NullReferenceException ObjectDisposedException OperationCanceledException OutOfMemoryException "
    "OverflowException PlatformNotSupportedException SemaphoreFullException SwitchExpressionException "
    "SynchronizationLockException TaskCanceledException TimeoutException TypeInitializationException "
    "TaskSchedulerException TargetInvocationException ThreadInterruptedException "
    "UnauthorizedAccessException UnreachableException",
    "string_builder": "StringBuilder",
    "formattable": "FormattableString",
    "convert": "Convert",
    "encoding": "Encoding UTF8Encoding UnicodeEncoding ASCIIEncoding Decoder",
    "dates": "DateTime DateTimeOffset DateTimeKind DayOfWeek",
    "days_and_times": "DateOnly TimeOnly",
    "bits": "BitConverter",
    "paths": "Path",
    "regular_expressions": "Regex RegexOptions Match MatchCollection MatchEvaluator Group GroupCollection",
    "stopwatch": "Stopwatch",
    "random": "Random Guid",
    "tuples": "ITuple Tuple ValueTuple HashCode",
    "environment": "Environment GC Debug Trace",
    "culture": "CultureInfo NumberFormatInfo TextInfo NumberStyles DateTimeStyles",
    "buffers.cs": "ArraySegment ArrayPool IMemoryOwner MemoryPool",
    "time_provider": "TimeProvider ITimer",
    "app_domain": "AppDomain UnhandledExceptionEventArgs UnhandledExceptionEventHandler",
    "big_integer": "BigInteger",
    "binary_primitives": "BinaryPrimitives",
    "version.cs": "Version",
    "gc_handle.cs": "GCHandle",
    "model_support": "Model",
    "spans": "Span ReadOnlySpan Memory ReadOnlyMemory MemoryExtensions",
}
"""Each module or C# model of this package, and the names of the types that it declares."""

EXTENSION_CLASSES: tuple[str, ...] = ("MemoryExtensions",)
