"""The names that .NET gives to the methods behind operators."""

from movenext.binding.rules.operators import BINARY_METHOD_NAMES, UNARY_METHOD_NAMES


def operator_name(operator: str, parameter_count: int, is_checked: bool = False) -> str:
    if operator in ("implicit", "explicit"):
        name = f"op_{operator.title()}"
    elif operator in UNARY_METHOD_NAMES and parameter_count < 2:
        name = UNARY_METHOD_NAMES[operator] + ("" if parameter_count else "Assignment")
    else:
        name = BINARY_METHOD_NAMES.get(operator) or f"{BINARY_METHOD_NAMES[operator[:-1]]}Assignment"
    return name.replace("op_", "op_Checked") if is_checked else name
