"""The names that .NET gives to the methods behind operators."""

BINARY_METHOD_NAMES = {
    "+": "op_Addition",
    "-": "op_Subtraction",
    "*": "op_Multiply",
    "/": "op_Division",
    "%": "op_Modulus",
    "&": "op_BitwiseAnd",
    "|": "op_BitwiseOr",
    "^": "op_ExclusiveOr",
    "<<": "op_LeftShift",
    ">>": "op_RightShift",
    ">>>": "op_UnsignedRightShift",
    "==": "op_Equality",
    "!=": "op_Inequality",
    "<": "op_LessThan",
    ">": "op_GreaterThan",
    "<=": "op_LessThanOrEqual",
    ">=": "op_GreaterThanOrEqual",
}
UNARY_METHOD_NAMES = {
    "+": "op_UnaryPlus",
    "-": "op_UnaryNegation",
    "!": "op_LogicalNot",
    "~": "op_OnesComplement",
    "++": "op_Increment",
    "--": "op_Decrement",
    "true": "op_True",
    "false": "op_False",
}


def operator_name(operator: str, parameter_count: int, is_checked: bool = False) -> str:
    if operator in ("implicit", "explicit"):
        name = f"op_{operator.title()}"
    elif operator in UNARY_METHOD_NAMES and parameter_count < 2:
        name = UNARY_METHOD_NAMES[operator] + ("" if parameter_count else "Assignment")
    else:
        name = BINARY_METHOD_NAMES.get(operator) or f"{BINARY_METHOD_NAMES[operator[:-1]]}Assignment"
    return name.replace("op_", "op_Checked") if is_checked else name
