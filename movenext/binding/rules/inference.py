"""Inferring a generic method's type arguments from the arguments of a call."""

from collections.abc import Sequence
from typing import Literal

from movenext.binding.rules.conversions import converts_type, most_general
from movenext.binding.rules.members import element_type_of
from movenext.binding.rules.pending import Pending, PendingFunction, delegate_signature
from movenext.binding.rules.standard import mentions_stand_in, might_be_same
from movenext.semantics import core
from movenext.semantics.hierarchy import ancestors, invoke_method, is_nullable, is_reference_type, without_nullable
from movenext.semantics.symbols import TypeDefinition
from movenext.semantics.tree import Expression
from movenext.semantics.types import (
    ArrayType,
    NamedType,
    StandInType,
    Substitution,
    TupleType,
    Type,
    TypeParameter,
    components,
    mentioned,
    substitute,
)

Bound = Literal["exact", "lower", "upper"]
_FLIPPED: dict[Bound, Bound] = {"exact": "exact", "lower": "upper", "upper": "lower"}


def infer(
    parameters: Sequence[TypeParameter], known: Substitution, arguments: Sequence[tuple[Expression, Type, bool]]
) -> tuple[Type, ...] | None:
    """Each argument comes with its parameter's declared type, and whether it is passed by reference.

    `known` has the owner's type arguments.
    """
    if any(_has_wrong_arity(argument, type) for argument, type, _ in arguments):
        return None
    inference = _Inference(parameters, known)
    for argument, type, is_by_reference in arguments:
        if is_by_reference:
            inference.from_type(argument.type, type, "exact")
        else:
            inference.from_expression(argument, type)
    return tuple([inference.fixed[parameter] for parameter in parameters]) if inference.finish() else None


def _has_wrong_arity(argument: Expression, target: Type) -> bool:
    """This rules out half of LINQ's overloads, before anything is inferred for them."""
    if not isinstance(argument, PendingFunction) or argument.arity is None:
        return False
    invoke = invoke_method(target)
    return invoke is not None and len(invoke.parameters) != argument.arity


class _Inference:
    def __init__(self, parameters: Sequence[TypeParameter], known: Substitution) -> None:
        self.fixed = {parameter: type for parameter, type in known.items() if parameter not in parameters}
        self.bounds: dict[TypeParameter, list[tuple[Bound, Type]]] = {parameter: [] for parameter in parameters}
        self.near_stand_ins: set[TypeParameter] = set()
        self.functions: list[tuple[PendingFunction, tuple[Type, ...], Type]] = []

    def unfixed_in(self, *types: Type) -> list[TypeParameter]:
        parts = (part for type in types for part in mentioned(type))
        return [part for part in parts if isinstance(part, TypeParameter) and part in self.bounds]

    def from_expression(self, argument: Expression, target: Type) -> None:
        if not isinstance(argument, Pending):
            self.from_type(argument.type, target, "lower")
        elif isinstance(argument, PendingFunction) and (signature := delegate_signature(target)):
            for written, type in zip(argument.written_parameter_types() or (), signature[0], strict=False):
                self.from_type(written, type, "exact")
            self.functions.append((argument, *signature))
        elif argument.shape == "tuple" and isinstance(target, TupleType):
            for part, type in zip(argument.parts(), target.elements, strict=False):
                self.from_expression(part, type)
        elif argument.shape == "collection" and (element := element_type_of(target)):
            for part in argument.parts():
                self.from_expression(part, element)
        elif isinstance(target, TypeParameter) and (natural := argument.natural()):
            self.from_type(natural.type, target, "lower")

    def from_type(self, source: Type, target: Type, bound: Bound) -> None:
        if source in (core.UNTYPED, core.VOID):
            return
        if isinstance(target, TypeParameter):
            if target in self.bounds:
                self.bounds[target].append((bound, source))
        elif not components(target):
            return
        elif isinstance(source, StandInType) and not (isinstance(target, StandInType) and source.arguments):
            self.near_stand_ins.update(self.unfixed_in(target))
        elif isinstance(target, NamedType):
            self._from_named(source, target, bound)
        elif type(source) is type(target):
            for have, want in zip(components(source), components(target), strict=False):
                self.from_type(have, want, bound)

    def _from_named(self, source: Type, target: NamedType, bound: Bound) -> None:
        if is_nullable(target):
            self.from_type(without_nullable(source), target.arguments[0], bound)
        elif seen := _sole_ancestor(source, target.definition):
            for parameter, have, want in zip(
                target.definition.all_type_parameters, seen.arguments, target.arguments, strict=True
            ):
                varies = parameter.variance is not None and is_reference_type(have)
                self.from_type(
                    have, want, "exact" if not varies else bound if parameter.variance == "out" else _FLIPPED[bound]
                )
        elif "ref" in target.definition.modifiers and isinstance(source, ArrayType | NamedType):
            if element := element_type_of(source):
                self.from_type(element, target.arguments[0], bound)

    def finish(self) -> bool:
        while self.bounds:
            ready = [function for function in self.functions if not self.unfixed_in(*function[1])]
            for entry in ready:
                self.functions.remove(entry)
                if not self._from_result(*entry):
                    return False
            if not ready and not self._fix_some():
                return False
        return True

    def _from_result(self, function: PendingFunction, inputs: tuple[Type, ...], output: Type) -> bool:
        if not function.takes(len(inputs)):
            return False
        if self.unfixed_in(output):
            types = tuple([substitute(type, self.fixed) for type in inputs])
            if result := function.return_type(types):
                if function.is_async and isinstance(output, NamedType) and output.arguments and components(result):
                    # Whatever the task-like type, its argument is the lambda's result.
                    result, output = components(result)[0], output.arguments[-1]
                self.from_type(result, output, "lower")
            elif any(map(mentions_stand_in, types)):
                self.near_stand_ins.update(self.unfixed_in(output))
        return True

    def _fix_some(self) -> bool:
        """Fixes the type parameters that no pending lambda can constrain, or else those that one needs as input."""
        outputs = self.unfixed_in(*(output for _, _, output in self.functions))
        inputs = self.unfixed_in(*(type for _, types, _ in self.functions for type in types))
        informed = [
            parameter for parameter, bounds in self.bounds.items() if bounds or parameter in self.near_stand_ins
        ]
        chosen = [p for p in informed if p not in outputs] or [p for p in informed if p in inputs]
        return bool(chosen) and all(self._fix(parameter) for parameter in chosen)

    def _fix(self, parameter: TypeParameter) -> bool:
        bounds = self.bounds.pop(parameter) or [("exact", core.UNKNOWN)]
        candidates = [type for _, type in bounds if all(_satisfies(type, *bound) for bound in bounds)]
        best = candidates[0] if len(candidates) == 1 else most_general(candidates)
        if best is not None:
            self.fixed[parameter] = best
        return best is not None


def _sole_ancestor(type: Type, definition: TypeDefinition) -> NamedType | None:
    """A type that implements an interface twice says nothing of its type arguments."""
    if isinstance(type, NamedType) and type.definition is definition:
        return type
    found = [each for each in ancestors(type) if isinstance(each, NamedType) and each.definition is definition]
    return found[0] if len(found) == 1 or (found and any(map(mentions_stand_in, found))) else None


def _satisfies(candidate: Type, bound: Bound, type: Type) -> bool:
    if candidate == type:
        return True
    if bound == "exact":
        return might_be_same(candidate, type)
    return converts_type(type, candidate) if bound == "lower" else converts_type(candidate, type)
