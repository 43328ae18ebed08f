"""`Thread` and `SpinWait`."""

from functools import partial

from movenext.library.declaration import declare, declare_delegate, declare_enum
from movenext.library.system.arguments import require
from movenext.library.system.exceptions import declare_exception
from movenext.library.threading.properties import Settings, declare_setting, static_property
from movenext.library.threading.timeouts import Timeout, milliseconds, timed
from movenext.runtime.threads import Thread
from movenext.runtime.types import THREADING
from movenext.runtime.waitable import INFINITE, current_thread, current_world
from movenext.semantics.types import NamedType, Type
from movenext.values.exceptions import INVALID_OPERATION, SYSTEM, define_exception, thrown
from movenext.values.numbers import EnumValue
from movenext.values.objects import Delegate, Struct, Value
from movenext.values.strand import NotModeled

THREAD_STATE = define_exception(
    "System.Threading.ThreadStateException", SYSTEM, "Thread was in an invalid state for the operation being executed."
)
declare_exception(THREAD_STATE)

_STATES = {"Running": 0, "Background": 4, "Unstarted": 8, "Stopped": 16, "WaitSleepJoin": 32}
STATE = declare_enum(THREADING, "ThreadState", flags=True, **_STATES)
PRIORITY = declare_enum(THREADING, "ThreadPriority", Lowest=0, BelowNormal=1, Normal=2, AboveNormal=3, Highest=4)
declare_enum(THREADING, "ApartmentState", STA=0, MTA=1, Unknown=2)
declare_delegate(THREADING, "ThreadStart", "void")
PARAMETERIZED_START = declare_delegate(THREADING, "ParameterizedThreadStart", "void", "object obj").type

thread_type = declare(THREADING, "sealed class Thread")


class ThreadObject(Settings):
    takes_argument = False
    argument: Value = None

    def __init__(self, thread: Thread) -> None:
        name = ".NET TP Worker" if thread.role == "pool" else None
        super().__init__(thread_type.type, Name=name, Priority=EnumValue(PRIORITY, 2))
        self.thread = thread
        thread.handle = self


@thread_type.member(
    "Thread(ThreadStart start)",
    "Thread(ParameterizedThreadStart start)",
    "Thread(ThreadStart start, int maxStackSize)",
    "Thread(ParameterizedThreadStart start, int maxStackSize)",
)
def create(type: Type, start: Delegate, stack_size: int = 0) -> ThreadObject:
    def body() -> None:
        start.invoke(handle.argument) if handle.takes_argument else start.invoke()

    require(start, "start")
    handle = ThreadObject(Thread(current_world(), "dedicated", body))
    handle.takes_argument = start.type == PARAMETERIZED_START
    return handle


@thread_type.member("static Thread CurrentThread { get; }")
def current() -> Value:
    thread = current_thread()
    return thread.handle or ThreadObject(thread)


def _start(handle: ThreadObject, arguments: tuple[Value, ...], flows: bool) -> None:
    starter = current_thread()
    starter.touch(handle.thread)
    if handle.thread.state != "unstarted":
        raise thrown(THREAD_STATE, "Thread is running or terminated; it cannot restart.")
    if arguments and not handle.takes_argument:
        raise thrown(
            INVALID_OPERATION, "The thread was created with a ThreadStart delegate that does not accept a parameter."
        )
    handle.argument = arguments[0] if arguments else None
    handle.thread.place = starter.site
    handle.thread.start("the program started it", starter.capture_flow() if flows else None)


@thread_type.member("void Start()", "void Start(object parameter)")
def start(handle: ThreadObject, *arguments: Value) -> None:
    _start(handle, arguments, flows=True)


@thread_type.member("void UnsafeStart()", "void UnsafeStart(object parameter)")
def unsafe_start(handle: ThreadObject, *arguments: Value) -> None:
    _start(handle, arguments, flows=False)


@thread_type.member("void Join()", *timed("bool Join({})"))
def join(handle: ThreadObject, timeout: Timeout = INFINITE) -> bool:
    if handle.thread.state == "unstarted":
        current_thread().touch(handle.thread, is_write=False)
    current_world().note(handle.thread, is_write=False)
    if handle.thread.state == "unstarted":
        raise thrown(THREAD_STATE, "Thread has not been started.")
    return handle.thread.join(milliseconds(timeout))


@thread_type.member(*timed("static void Sleep({})"))
def sleep(timeout: Timeout) -> None:
    thread, duration = current_thread(), milliseconds(timeout)
    thread.throw_if_interrupted()
    thread.sleep(duration)


@thread_type.member("static bool Yield()")
def give_way() -> bool:
    others_can_run = bool(current_world().ready)
    current_thread().sleep(0)
    return others_can_run


@thread_type.member("static void SpinWait(int iterations)")
def spin(iterations: int) -> None:
    if duration := iterations // _SPINS_PER_MS:
        current_thread().compute(max(duration, 0), "Thread.SpinWait")
    else:
        current_thread().poll()


_SPINS_PER_MS = 27_000
""".NET tunes one spin to about 37 ns on any processor."""


@thread_type.member("static void MemoryBarrier()")
def no_effect(*arguments: Value) -> None:
    """Memory is sequentially consistent here."""


IS_STA = "is in a single-threaded apartment"
"""A key of a thread's `locals`."""


@thread_type.member("void SetApartmentState(ApartmentState state)")
def set_apartment_state(handle: Value, state: int) -> None:
    """There is no COM, but a UI framework asks."""
    handle.thread.locals[IS_STA] = state == 0


thread_type.member("void Interrupt()")(lambda handle: handle.thread.interrupt())


@thread_type.member("void Abort()")
def abort(handle: ThreadObject) -> None:
    raise NotModeled("aborting a thread")


@thread_type.member("int ManagedThreadId { get; }", "override int GetHashCode()")
def managed_id(handle: ThreadObject) -> int:
    return handle.thread.id


@thread_type.member("bool IsThreadPoolThread { get; }")
def is_pool_thread(handle: ThreadObject) -> bool:
    return handle.thread.role == "pool"


@thread_type.member("bool IsAlive { get; }")
def is_alive(handle: ThreadObject) -> bool:
    current_thread().touch(handle.thread, is_write=False)
    return handle.thread.state not in ("unstarted", "exited")


@thread_type.member("ThreadState ThreadState { get; }")
def state(handle: ThreadObject) -> EnumValue:
    thread = handle.thread
    current_thread().touch(thread, is_write=False)
    names = {"unstarted": "Unstarted", "exited": "Stopped", "blocked": "WaitSleepJoin", "idle": "WaitSleepJoin"}
    background = _STATES["Background"] if thread.is_background and thread.state != "exited" else 0
    return EnumValue(STATE, _STATES[names.get(thread.state, "Running")] | background)


def _living(handle: ThreadObject, is_write: bool) -> Thread:
    current_thread().touch(handle.thread, is_write)
    if handle.thread.state == "exited":
        raise thrown(THREAD_STATE, "Thread is dead; state cannot be accessed.")
    return handle.thread


thread_type.member("bool IsBackground { get; }")(lambda handle: _living(handle, False).is_background)
thread_type.member("bool IsBackground { set; }")(lambda handle, value: _living(handle, True).set_background(value))
declare_setting(thread_type, "string", "Name")
declare_setting(thread_type, "ThreadPriority", "Priority")


def _culture_accessor(name: str, handle: ThreadObject, *value: Value) -> Value:
    if handle.thread is not current_thread():
        raise NotModeled("the culture of another thread")
    return static_property("CultureInfo", name, *value)


for _name in ("CurrentCulture", "CurrentUICulture"):
    thread_type.member(f"CultureInfo {_name} {{ get; }}", f"CultureInfo {_name} {{ set; }}")(
        partial(_culture_accessor, _name)
    )

spin_wait = declare(THREADING, "struct SpinWait")
_SPINS_BEFORE_YIELDING = 10
_SPINS_BEFORE_SLEEPING = 20


class Spinner(Struct):
    type: NamedType = spin_wait.type

    def __init__(self, count: int = 0) -> None:
        self.count = count

    def copy(self) -> "Spinner":
        return Spinner(self.count)


@spin_wait.member("SpinWait()", "static SpinWait default()")
def create_spinner(type: Type | None = None) -> Spinner:
    return Spinner()


@spin_wait.member("void SpinOnce()")
def spin_once(spinner: Spinner) -> None:
    spinner.count += 1
    current_thread().sleep(int(spinner.count > _SPINS_BEFORE_SLEEPING), "SpinWait")


@spin_wait.member("int Count { get; }")
def spin_count(spinner: Spinner) -> int:
    return spinner.count


@spin_wait.member("bool NextSpinWillYield { get; }")
def will_yield(spinner: Spinner) -> bool:
    return spinner.count >= _SPINS_BEFORE_YIELDING


@spin_wait.member("void Reset()")
def reset_spinner(spinner: Spinner) -> None:
    spinner.count = 0


@spin_wait.member(
    "static void SpinUntil(Func<bool> condition)", *timed("static bool SpinUntil(Func<bool> condition, {})")
)
def spin_until(condition: Delegate, timeout: Timeout = INFINITE) -> bool:
    clock, duration, spinner = current_world().clock, milliseconds(timeout), Spinner()
    deadline = clock.now + duration
    while not condition.invoke():
        if duration != INFINITE and clock.now >= deadline:
            return False
        spin_once(spinner)
    return True
