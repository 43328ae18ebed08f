"""Deciding, as Roslyn does, which display classes there are and which one each function becomes a method of."""

from __future__ import annotations

from movenext.lowering.closures.scopes import Function, Scope, ScopeTree
from movenext.lowering.functions import is_resumable
from movenext.semantics.expressions import Lambda
from movenext.semantics.symbols import Variable
from movenext.semantics.types import NamedType, StandInType, Type, mentioned


class Environment:
    """The captured variables of one scope."""

    def __init__(self, scope: Scope, functions: list[Function]) -> None:
        self.scope = scope
        self.variables: list[Variable] = list(scope.captured)
        self.functions = functions
        """Those that need it, themselves or through a local function that they use."""
        self.is_struct = not any(function.is_delegate or is_resumable(function.method) for function in functions)
        """Nothing that needs it can outlive the call, so it is passed by `ref`."""
        self.is_this = False
        """It would hold only `this`, so the user's object serves instead."""
        self.needs_parent = False


def assign_environments(tree: ScopeTree, debug: bool) -> None:
    for scope in tree.scopes:
        if scope.captured:
            scope.environment = Environment(scope, _functions_needing(tree, scope))
            for function in scope.environment.functions:
                function.environments.append(scope.environment)
    root = tree.root.environment
    if root and root.variables == [tree.this]:
        root.is_struct = False
    for function in tree.functions.values():
        _place(function)
    if not debug:
        _merge(tree)
    if root and root.variables == [tree.this]:
        root.is_this = True


def stays_in_place(function: Function) -> bool:
    """Whether a plain lambda stays a lambda, because it captures nothing or cannot become a method."""
    method = function.method
    if not isinstance(function.node, Lambda) or method.is_async:
        return False
    signature = [method.return_type, *(parameter.type for parameter in method.parameters)]
    return function.is_quoted or not function.environments or not all(map(_can_be_spelled, signature))


def parent_of(environment: Environment) -> Environment | None:
    """The environment that this one points to: the innermost class that is in scope where it is created."""
    if not environment.needs_parent:
        return None
    for scope in environment.scope.outwards():
        if scope is not environment.scope and (found := _class_of(scope)):
            return found
        function = scope.function
        if function and scope.parent is function.scope and not stays_in_place(function):
            return function.home
    return None


def _can_be_spelled(type: Type) -> bool:
    return not any(
        (isinstance(part, StandInType) and part.name is None)
        or (isinstance(part, NamedType) and part.definition.origin == "anonymous")
        for part in mentioned(type)
    )


def _class_of(scope: Scope) -> Environment | None:
    return scope.environment if scope.environment and not scope.environment.is_struct else None


def _functions_needing(tree: ScopeTree, scope: Scope) -> list[Function]:
    found = list({function: None for variable in scope.captured for function in tree.capturers[variable]})
    seen = set(found)
    for function in found:
        for caller in function.callers:
            if caller not in seen:
                seen.add(caller)
                found.append(caller)
    return found


def _place(function: Function) -> None:
    """Makes the function a method of the innermost class that it needs. It reaches the others through parents."""
    needed = {environment for environment in function.environments if not environment.is_struct}
    for scope in function.scope.outwards():
        if not needed:
            return
        environment = _class_of(scope)
        if environment and (function.home or environment in needed):
            function.home = function.home or environment
            needed.discard(environment)
            environment.needs_parent |= bool(needed)


def _merge(tree: ScopeTree) -> None:
    """Release joins a class to an outer one where the same functions keep both alive, to save an allocation."""
    holders = {scope: set(environment.functions) for scope in tree.scopes if (environment := _class_of(scope))}
    for scope, functions in holders.items():
        inner = scope.environment
        for outer in scope.outwards():
            if outer is not scope and outer in holders:
                if not (inner and inner.needs_parent):
                    break
                holders[outer] |= functions
                inner = outer.environment
    for scope, functions in holders.items():
        target = None
        for outer in scope.outwards():
            if outer is not scope and _class_of(outer):
                if holders[outer] != functions:
                    break
                target = outer.environment
            if outer.is_repeated:
                break
        if target and scope.environment:
            _join(scope.environment, target)


def _join(environment: Environment, target: Environment) -> None:
    target.variables += environment.variables
    environment.scope.environment = None
    for function in environment.functions:
        function.environments = [kept for kept in function.environments if kept not in (environment, target)]
        function.environments.append(target)
        if function.home is environment:
            function.home = target
