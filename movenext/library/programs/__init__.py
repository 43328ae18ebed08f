"""Types that are modeled only in a program that needs no stand-in besides them.

Elsewhere they are stand-ins themselves: a pasted `Stream` is a file or a socket far more often than memory.
"""

TYPES: dict[str, str] = {
    "streams": "Stream MemoryStream SeekOrigin",
    "text_streams": "TextReader StreamReader StringReader StreamWriter UTF8Encoding",
    "time_provider": "TimeProvider ITimer",
    "app_domain": "AppDomain UnhandledExceptionEventArgs UnhandledExceptionEventHandler",
    "big_integer": "BigInteger",
}
"""Each module of this package, and the names of the types that importing it declares."""

NAMES = frozenset(name for names in TYPES.values() for name in names.split())
