"""The types that the language itself knows. `library` gives them their members and interfaces."""

from movenext.semantics.symbols import TypeDefinition, TypeKind
from movenext.semantics.types import NamedType, StandInType, TypeParameter


def _define(name: str, kind: TypeKind, *parameters: str, namespace: str = "System") -> TypeDefinition:
    return TypeDefinition(
        name, kind, "library", namespace=namespace, type_parameters=tuple(map(TypeParameter, parameters))
    )


OBJECT = _define("Object", "class").type
STRING = _define("String", "class").type
VOID = _define("Void", "struct").type
BOOL = _define("Boolean", "struct").type
CHAR = _define("Char", "struct").type
SBYTE = _define("SByte", "struct").type
BYTE = _define("Byte", "struct").type
SHORT = _define("Int16", "struct").type
USHORT = _define("UInt16", "struct").type
INT = _define("Int32", "struct").type
UINT = _define("UInt32", "struct").type
LONG = _define("Int64", "struct").type
ULONG = _define("UInt64", "struct").type
FLOAT = _define("Single", "struct").type
DOUBLE = _define("Double", "struct").type
DECIMAL = _define("Decimal", "struct").type

VALUE_TYPE = _define("ValueType", "class").type
ENUM = _define("Enum", "class").type
DELEGATE = _define("Delegate", "class").type
ARRAY = _define("Array", "class").type
EXCEPTION = _define("Exception", "class").type
NULLABLE = _define("Nullable", "struct", "T")
ARRAY_OF = _define("<array>", "class", "T")
"""What `T[]` derives from, to get the generic collection interfaces."""
COMPARABLE = _define("IComparable", "interface").type
COMPARABLE_OF = _define("IComparable", "interface", "T")
COMPARABLE_OF.type_parameters[0].variance = "in"
EQUATABLE = _define("IEquatable", "interface", "T")
ITUPLE = _define("ITuple", "interface", namespace="System.Runtime.CompilerServices").type

TASK = _define("Task", "class", namespace="System.Threading.Tasks").type
TASK_OF = _define("Task", "class", "TResult", namespace="System.Threading.Tasks")
TASK_OF.declared_supertypes = (TASK,)

UNTYPED = _define("<untyped>", "class").type
"""The type of `null`, a lambda and the like until a conversion gives them one."""
UNKNOWN = StandInType()
DYNAMIC = StandInType("dynamic")

KEYWORD_TYPES: dict[str, NamedType] = {
    "object": OBJECT,
    "string": STRING,
    "void": VOID,
    "bool": BOOL,
    "char": CHAR,
    "sbyte": SBYTE,
    "byte": BYTE,
    "short": SHORT,
    "ushort": USHORT,
    "int": INT,
    "uint": UINT,
    "long": LONG,
    "ulong": ULONG,
    "float": FLOAT,
    "double": DOUBLE,
    "decimal": DECIMAL,
}

INTEGER_RANGES: dict[NamedType, range] = {
    SBYTE: range(-(2**7), 2**7),
    BYTE: range(2**8),
    SHORT: range(-(2**15), 2**15),
    USHORT: range(2**16),
    CHAR: range(2**16),
    INT: range(-(2**31), 2**31),
    UINT: range(2**32),
    LONG: range(-(2**63), 2**63),
    ULONG: range(2**64),
}
NUMERIC_TYPES = frozenset({*INTEGER_RANGES, FLOAT, DOUBLE, DECIMAL})
