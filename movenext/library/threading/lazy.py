"""Values made on first use: `Lazy<T>`, `LazyInitializer` and `ThreadLocal<T>`."""

from collections.abc import Callable

from movenext.library.declaration import declare, declare_enum
from movenext.library.threading.waiting import Primitive, Waiters
from movenext.runtime.types import THREADING
from movenext.runtime.waitable import current_thread
from movenext.semantics.types import Type
from movenext.values.defaults import construct, default_of
from movenext.values.exceptions import INVALID_OPERATION, Catching, ExceptionObject, Thrown, thrown
from movenext.values.objects import Delegate, Reference, Value
from movenext.values.sequences import array_of
from movenext.values.text import to_text

_NONE, _PUBLICATION_ONLY, _EXECUTION_AND_PUBLICATION = range(3)
declare_enum(
    THREADING,
    "LazyThreadSafetyMode",
    flags=False,
    **{"None": _NONE, "PublicationOnly": _PUBLICATION_ONLY, "ExecutionAndPublication": _EXECUTION_AND_PUBLICATION},
)


class Lazy(Primitive):
    is_created = False
    value: Value = None
    failure: ExceptionObject | None = None

    def __init__(self, type: Type, make: Callable[[], Value], mode: int, keeps_failure: bool) -> None:
        super().__init__(type, "lock", "Lazy")
        self._make = make
        self._mode = mode
        self._keeps_failure = keeps_failure
        self._waiters = Waiters()

    def get(self) -> Value:
        thread = self.use(is_write=not self.is_created)
        if self._mode == _PUBLICATION_ONLY and not self.is_created:
            self._publish(self._make())
        while not self.is_created:
            if self.failure:
                raise Thrown(self.failure)
            if not self.holders:
                self._create()
            elif thread in self.holders or self._mode == _NONE:
                raise thrown(INVALID_OPERATION, "ValueFactory attempted to access the Value property of this instance.")
            else:
                self._waiters.wait(self, "Lazy.Value")
        return self.value

    def _publish(self, value: Value) -> None:
        self.use()
        if not self.is_created:
            self.value, self.is_created = value, True

    def _create(self) -> None:
        thread = current_thread()
        self.record_acquired(thread)
        with Catching() as caught:
            self._publish(self._make())
        self.record_released(thread)
        self._waiters.wake_all()
        if caught.exception:
            self.failure = caught.exception if self._keeps_failure else None
            raise Thrown(caught.exception)


lazy = declare("System", "class Lazy<T>")


@lazy.member(
    "Lazy()",
    "Lazy(bool isThreadSafe)",
    "Lazy(LazyThreadSafetyMode mode)",
    "Lazy(Func<T> valueFactory)",
    "Lazy(Func<T> valueFactory, bool isThreadSafe)",
    "Lazy(Func<T> valueFactory, LazyThreadSafetyMode mode)",
    types=True,
)
def create(types: tuple[Type], type: Type, *arguments: Value) -> Lazy:
    factory = next((argument for argument in arguments if isinstance(argument, Delegate)), None)
    safety = next((argument for argument in arguments if isinstance(argument, int)), True)
    mode = _EXECUTION_AND_PUBLICATION if safety is True else int(safety)
    return Lazy(type, factory.invoke if factory else lambda: construct(types[0]), mode, factory is not None)


@lazy.member("Lazy(T value)")
def create_ready(type: Type, value: Value) -> Lazy:
    ready = Lazy(type, lambda: value, _PUBLICATION_ONLY, keeps_failure=False)
    ready.get()
    return ready


lazy.member("T Value { get; }")(Lazy.get)


@lazy.member("bool IsValueCreated { get; }")
def is_created(value: Lazy) -> bool:
    value.use(is_write=False)
    return value.is_created


@lazy.member("override string ToString()")
def to_string(value: Lazy) -> str:
    return to_text(value.value) if value.is_created else "Value is not created."


initializer = declare(THREADING, "static class LazyInitializer")


@initializer.member(
    "static T EnsureInitialized<T>(ref T target)",
    "static T EnsureInitialized<T>(ref T target, Func<T> valueFactory)",
    types=True,
)
def ensure_initialized(types: tuple[Type], target: Reference, factory: Delegate | None = None) -> Value:
    current_thread().touch(target, is_write=False)
    if target.get() is None:
        value = factory.invoke() if factory else construct(types[0])
        current_thread().touch(target)
        if target.get() is None:
            target.set(value)
    return target.get()


class ThreadLocal(Primitive):
    def __init__(self, types: tuple[Type], type: Type, *arguments: Value) -> None:
        super().__init__(type, "collection", "ThreadLocal")
        self.element_type = types[0]
        self.factory = next((argument for argument in arguments if isinstance(argument, Delegate)), None)
        self.tracks_values = True in arguments
        self.values: dict[object, Value] = {}


thread_local = declare(THREADING, "class ThreadLocal<T> : IDisposable")
thread_local.member(
    "ThreadLocal()",
    "ThreadLocal(bool trackAllValues)",
    "ThreadLocal(Func<T> valueFactory)",
    "ThreadLocal(Func<T> valueFactory, bool trackAllValues)",
    types=True,
)(ThreadLocal)
thread_local.member("void Dispose()")(ThreadLocal.dispose)


@thread_local.member("T Value { get; }")
def own_value(local: ThreadLocal) -> Value:
    thread = local.use(is_write=False)
    if thread not in local.values:
        local.values[thread] = local.factory.invoke() if local.factory else default_of(local.element_type)
    return local.values[thread]


@thread_local.member("T Value { set; }")
def set_own_value(local: ThreadLocal, value: Value) -> None:
    local.values[local.use(is_write=False)] = value


@thread_local.member("bool IsValueCreated { get; }")
def has_own_value(local: ThreadLocal) -> bool:
    return local.use(is_write=False) in local.values


@thread_local.member("IList<T> Values { get; }")
def all_values(local: ThreadLocal) -> Value:
    if not local.tracks_values:
        raise thrown(
            INVALID_OPERATION,
            "The ThreadLocal object is not tracking values. To use the Values property, use a ThreadLocal constructor "
            "that accepts the trackAllValues parameter and set the parameter to true.",
        )
    return array_of(local.element_type, [*reversed(local.values.values())])


@thread_local.member("override string ToString()")
def own_text(local: ThreadLocal) -> str:
    return to_text(own_value(local))
