"""Patterns."""

from __future__ import annotations

from typing import TYPE_CHECKING

from movenext.printing import precedence
from movenext.printing.names import escaped
from movenext.printing.precedence import Spelled, at_least
from movenext.semantics.patterns import (
    BinaryPattern,
    ComparisonPattern,
    ListPattern,
    NotPattern,
    Pattern,
    RecursivePattern,
    SlicePattern,
    TypePattern,
    VarPattern,
)
from movenext.semantics.types import TupleType

if TYPE_CHECKING:
    from movenext.printing.expressions import ExpressionPrinter

_OR, _AND, _NOT, _PRIMARY = range(4)


def spell_pattern(printer: ExpressionPrinter, node: Pattern) -> str:
    return _spell(printer, node)[0]


def _spell(printer: ExpressionPrinter, node: Pattern) -> Spelled:
    match node:
        case BinaryPattern():
            level = _AND if node.operator == "and" else _OR
            left, right = (at_least(_spell(printer, side), level) for side in (node.left, node.right))
            return f"{left} {node.operator} {right}", level
        case NotPattern():
            return f"not {at_least(_spell(printer, node.pattern), _NOT)}", _NOT
        case ComparisonPattern():
            value = printer.text(node.value, precedence.RELATIONAL + 1)
            return value if node.operator == "==" else f"{node.operator} {value}", _PRIMARY
        case SlicePattern():
            return f".. {spell_pattern(printer, node.pattern)}" if node.pattern else "..", _PRIMARY
        case VarPattern(designation=None):
            return "_", _PRIMARY
        case VarPattern():
            head = "var"
        case TypePattern():
            head = _type(printer, node)
        case ListPattern():
            head = f"[{', '.join(spell_pattern(printer, element) for element in node.elements)}]"
        case RecursivePattern():
            head = _recursive(printer, node)
        case _:
            raise TypeError(f"cannot print {type(node).__name__}")
    return f"{head} {printer.locals.of(node.designation.variable)}" if node.designation else head, _PRIMARY


def _type(printer: ExpressionPrinter, node: TypePattern | RecursivePattern) -> str:
    if isinstance(node.type, TupleType):  # In parentheses it would be a positional pattern.
        return f"ValueTuple<{', '.join(map(printer.types, node.type.elements))}>"
    return printer.types(node.type)


def _recursive(printer: ExpressionPrinter, node: RecursivePattern) -> str:
    head = _type(printer, node) if node.is_type_written else ""
    if node.deconstructor or node.positional:
        head += f"({', '.join(spell_pattern(printer, part) for part in node.positional)})"
        if not node.properties and (node.is_type_written or len(node.positional) != 1):
            return head
    members = ", ".join(f"{escaped(each.name)}: {spell_pattern(printer, each.pattern)}" for each in node.properties)
    return f"{head} {{ {members} }}".lstrip() if members else f"{head} {{ }}".lstrip()
