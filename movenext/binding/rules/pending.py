"""Expressions that take their meaning from their target. None remains in a finished tree."""

from typing import ClassVar, Literal

from movenext.semantics.hierarchy import invoke_method
from movenext.semantics.tree import Expression
from movenext.semantics.types import StandInType, Type, substitute, substitution_of


class Pending(Expression):
    """A target-typed expression, of type `UNTYPED`. Its methods have no side effects, so many targets can be tried."""

    shape: ClassVar[Literal["tuple", "collection", "branches", None]] = None

    def fits(self, target: Type) -> bool:
        raise NotImplementedError

    def bind(self, target: Type) -> Expression:
        raise NotImplementedError

    def natural(self) -> Expression | None:
        """What it means with no target, as after `var`."""
        return None

    def parts(self) -> list[Expression]:
        """The elements or branches that `shape` names, for inference."""
        return []


class PendingFunction(Pending):
    """A lambda or a method group."""

    @property
    def is_async(self) -> bool:
        return False

    @property
    def arity(self) -> int | None:
        """How many parameters it is written with, if it lists them."""
        return None

    def written_parameter_types(self) -> tuple[Type, ...] | None:
        return None

    def takes(self, count: int) -> bool:
        return self.arity in (None, count)

    def return_type(self, parameter_types: tuple[Type, ...]) -> Type | None:
        """A task type if it is async, `VOID` if it returns nothing, and None if that cannot be told."""
        raise NotImplementedError


def delegate_signature(type: Type) -> tuple[tuple[Type, ...], Type] | None:
    """The parameter and return types of a delegate type, or of the one inside an `Expression<>`."""
    if isinstance(type, StandInType) and type.name and type.name.endswith("Expression") and len(type.arguments) == 1:
        type = type.arguments[0]
    if (invoke := invoke_method(type)) is None:
        return None
    substitution = substitution_of(type)
    parameters = tuple([substitute(parameter.type, substitution) for parameter in invoke.parameters])
    return parameters, substitute(invoke.return_type, substitution)
