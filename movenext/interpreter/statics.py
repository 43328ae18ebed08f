"""Static fields and type initializers. Their state belongs to a run's world, so that the code can be run again."""

from collections.abc import Callable
from typing import cast

from movenext.interpreter.layouts import Layouts
from movenext.interpreter.routines import Function
from movenext.runtime.threads import Thread
from movenext.runtime.valuetasks import ValueTask
from movenext.runtime.waitable import Resource, current_thread
from movenext.semantics.symbols import Method, TypeDefinition
from movenext.semantics.types import NamedType, Type
from movenext.values.defaults import default_of
from movenext.values.exceptions import TYPE_INITIALIZATION, Catching, ExceptionObject, Thrown
from movenext.values.objects import Value
from movenext.values.type_names import namespace_of, short_name


class _Initialization(Resource):
    """The lock that a thread holds while it runs a type's initializer."""

    def __init__(self, type: NamedType, fields: list[Value]) -> None:
        super().__init__("type", f"the static constructor of {type.definition.name}")
        self.fields = fields
        self.waiters: list[Thread] = []
        self.failure: ExceptionObject | None = None

    def waits_on(self, thread: Thread) -> bool:
        """Whether `thread` holds it, directly or through other initializers. .NET then lets that thread go on."""
        holder = cast(Thread, self.holders[0])
        return holder is thread or any(
            isinstance(other, _Initialization) and other.waits_on(thread) for other in holder.waits_for()
        )


class _Types:
    def __init__(self) -> None:
        self.ready: dict[Type, list[Value]] = {}
        self.begun: dict[Type, _Initialization] = {}


def _shared(fields: list[Value]) -> list[Value]:
    for value in fields:
        if isinstance(value, ValueTask):
            value.share()
    return fields


class Statics:
    def __init__(self, layouts: Layouts, function: Callable[[Method, Type], Function]) -> None:
        self._layouts = layouts
        self._function = function

    def _initializer(self, definition: TypeDefinition) -> Method | None:
        return next(iter(self._layouts.methods(definition, ".cctor")), None)

    def is_triggered_by(self, method: Method) -> bool:
        """A written static constructor runs before any of its type's code. An implied one waits for a field's use."""
        initializer = self._initializer(method.container)
        if initializer is None or "beforefieldinit" in initializer.modifiers or method is initializer:
            return False
        return method.is_static or method.name == ".ctor" or method.container.kind == "struct"

    def storage(self, type: Type) -> list[Value]:
        """The static fields of `type`, once its initializer has run."""
        world = current_thread().world
        types = world.state(_Types)
        fields = types.ready.get(type)
        if world.chooser and self._initializer(cast(NamedType, type).definition):
            world.note((types, type), is_write=type not in types.begun)
        return self._initialize(types, cast(NamedType, type)) if fields is None else fields

    def thread_storage(self, type: Type) -> list[Value]:
        """The same for `[ThreadStatic]` fields, which an initializer sets only for the thread that runs it."""
        self.storage(type)
        own = current_thread().locals
        if type not in own:
            own[type] = self._blank(type)
        fields: list[Value] = own[type]
        return fields

    def _blank(self, type: Type) -> list[Value]:
        return [default_of(field_type) for _, field_type in self._layouts.fields(type, True)]

    def _initialize(self, types: _Types, type: NamedType) -> list[Value]:
        thread, initializer = current_thread(), self._initializer(type.definition)
        if initializer is None:
            return types.ready.setdefault(type, _shared(self._blank(type)))
        lock = types.begun.get(type)
        if lock is None:
            lock = types.begun[type] = _Initialization(type, self._blank(type))
            self._run(lock, initializer, type)
            if lock.failure is None:
                types.ready[type] = _shared(lock.fields)
        elif lock.holders and not lock.waits_on(thread):
            lock.waiters.append(thread)
            thread.block(lock, f"a use of {type.definition.name}")
        if lock.failure:
            raise Thrown(lock.failure)
        return lock.fields

    def _run(self, lock: _Initialization, initializer: Method, type: NamedType) -> None:
        thread = current_thread()
        is_written = "beforefieldinit" not in initializer.modifiers
        # Field initializers alone are too commonplace to be worth a place in the trace, or a search within them.
        (lock.record_acquired if is_written else lock.holders.append)(thread)
        was_atomic, thread.is_atomic = thread.is_atomic, not is_written
        with Catching() as caught:
            self._function(initializer, type)()
        thread.is_atomic = was_atomic
        (lock.record_released if is_written else lock.holders.remove)(thread)
        if caught.exception:
            is_qualified = type.definition.namespace and not type.definition.container
            name = f"{namespace_of(type)}.{short_name(type)}" if is_qualified else short_name(type)
            message = f"The type initializer for '{name}' threw an exception."
            lock.failure = ExceptionObject(TYPE_INITIALIZATION, message, caught.exception, TypeName=name)
        thread.world.note((thread.world.state(_Types), type))
        for waiter in lock.waiters:
            waiter.wake()
