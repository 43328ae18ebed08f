"""Finding the function that a call reaches, from the class of its receiver."""

from types import NoneType

from movenext.interpreter.executable import Executable
from movenext.interpreter.layouts import is_users
from movenext.interpreter.overrides import is_virtual
from movenext.interpreter.routines import Function, not_modeled
from movenext.interpreter.sharing import as_shared_access
from movenext.interpreter.unknowns import called_on_unknown
from movenext.library.standins import StandInValue, coerce
from movenext.semantics.hierarchy import ancestor_of, is_nullable
from movenext.semantics.symbols import Method
from movenext.semantics.types import Type
from movenext.values.exceptions import NULL_REFERENCE, thrown
from movenext.values.numbers import type_of
from movenext.values.objects import Instance, Value

_DELEGATE_INVOKERS: tuple[Function, ...] = (
    lambda delegate: delegate.invoke(),
    lambda delegate, a: delegate.invoke(a),
    lambda delegate, a, b: delegate.invoke(a, b),
    lambda delegate, *arguments: delegate.invoke(*arguments),
)


class Targets(dict[type, Function]):
    """The inline cache of an instance method, which all calls with the same types share.

    Unless the call `is_virtual`, compiled code indexes it with the Python class of the receiver.
    """

    def __init__(
        self,
        executable: Executable,
        method: Method,
        is_on_base: bool,
        owner: Type,
        type_arguments: tuple[Type, ...],
        receiver_type: Type,
        result_type: Type,
    ) -> None:
        self.is_virtual = is_virtual(method) and not is_on_base
        self._executable = executable
        self._method = method
        self._is_on_base = is_on_base
        self._owner = ancestor_of(owner, method.container) or owner
        self._type_arguments = type_arguments
        self._receiver_type = receiver_type
        self._result_type = result_type
        self._overrides: dict[tuple[type, Type | None], Function] = {}

    def __missing__(self, receiver_class: type) -> Function:
        return self.setdefault(receiver_class, self._find(receiver_class, None))

    def of(self, receiver: Value) -> Function:
        if not self.is_virtual:
            return self[type(receiver)]
        key = type(receiver), getattr(receiver, "type", None)
        if key not in self._overrides:
            self._overrides[key] = self._find(type(receiver), None if receiver is None else type_of(receiver))
        return self._overrides[key]

    def _find(self, receiver_class: type, run_time_type: Type | None) -> Function:
        executable, method, owner = self._executable, self._method, self._owner
        if receiver_class is NoneType and not is_nullable(self._receiver_type):
            return _throw_null
        if issubclass(receiver_class, StandInValue):
            return self._on_unknown()
        if method.container.kind == "delegate" and method.name == "Invoke":
            return _DELEGATE_INVOKERS[min(len(method.parameters), 3)]
        # On `base`, a class in between may override just one accessor of the property that was named.
        if self.is_virtual or (self._is_on_base and is_users(owner)):
            method, owner = executable.overrides.resolve(run_time_type or self._receiver_type, method, owner)
        is_users_object = receiver_class is Instance and (run_time_type is None or is_users(run_time_type))
        if is_users_object and _needs_library_object(method):
            return not_modeled(f"{method.name} on a class derived from {method.container.name}")
        return as_shared_access(executable.function(method, owner, self._type_arguments), method, receiver_class)

    def _on_unknown(self) -> Function:
        method, owner = self._method, self._owner
        if method.container.origin == "library" or not (method.backing or self._executable.linker.body(method)):
            return called_on_unknown(method, owner, self._result_type, self.of)
        function = self._executable.function(method, owner, self._type_arguments)
        return lambda unknown, *arguments: function(coerce(unknown, owner), *arguments)


def _throw_null(*arguments: Value) -> Value:
    raise thrown(NULL_REFERENCE)


def _needs_library_object(method: Method) -> bool:
    """A library class with no constructor cannot give a user's subclass the state that its members work on."""
    return bool(method.implementation) and method.container.kind == "class" and not method.container.members(".ctor")
