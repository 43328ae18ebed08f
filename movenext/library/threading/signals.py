"""`ManualResetEventSlim`, `CountdownEvent` and `Barrier`."""

from movenext.library.declaration import declare
from movenext.library.system.arguments import non_negative, out_of_range
from movenext.library.system.exceptions import declare_exception
from movenext.library.threading.handles import Event, reset_event
from movenext.library.threading.timeouts import timeout_and_token, waits
from movenext.library.threading.waiting import Primitive, Waiters
from movenext.runtime.types import THREADING
from movenext.runtime.waitable import current_thread
from movenext.semantics import core
from movenext.semantics.types import Type
from movenext.values.exceptions import INVALID_OPERATION, Catching, ExceptionObject, define_exception, thrown
from movenext.values.numbers import Long
from movenext.values.objects import Delegate, Value

POST_PHASE = define_exception(
    "System.Threading.BarrierPostPhaseException", core.EXCEPTION, "The postPhaseAction failed with an exception."
)
declare_exception(POST_PHASE)

slim_event = declare(THREADING, "class ManualResetEventSlim : IDisposable")
countdown = declare(THREADING, "class CountdownEvent : IDisposable")
barrier = declare(THREADING, "class Barrier : IDisposable")

for disposable in (slim_event, countdown, barrier):
    disposable.member("void Dispose()")(Primitive.dispose)


@slim_event.member(
    "ManualResetEventSlim()",
    "ManualResetEventSlim(bool initialState)",
    "ManualResetEventSlim(bool initialState, int spinCount)",
)
def create_event(type: Type, is_set: bool = False, spins: int = 0) -> Event:
    return Event(type, is_set, is_manual=True)


@slim_event.member("void Set()")
def set_event(event: Event) -> None:
    """Unlike its other members, this one works after `Dispose`."""
    current_thread().touch(event)
    event.set()


slim_event.member("void Reset()")(reset_event)


@slim_event.member("bool IsSet { get; }")
@countdown.member("bool IsSet { get; }")
def is_set(event: Event) -> bool:
    event.look()
    return event.is_set


@slim_event.member(*waits("Wait"))
@countdown.member(*waits("Wait"))
def wait(event: Event, *limits: Value) -> bool:
    return event.wait("the event's Wait", *timeout_and_token(*limits))


@slim_event.member("WaitHandle WaitHandle { get; }")
@countdown.member("WaitHandle WaitHandle { get; }")
def wait_handle(event: Event) -> Event:
    """The event itself. It is a handle already, and no virtual member of `WaitHandle` could show the difference."""
    return event


class Countdown(Event):
    initial = count = 0

    def describe(self) -> str:
        return f"never counts down from {self.count}"


@countdown.member("CountdownEvent(int initialCount)")
def create_countdown(type: Type, count: int) -> Countdown:
    non_negative(count, "initialCount")
    event = Countdown(type, count == 0, is_manual=True, what="countdown")
    event.initial = event.count = count
    return event


@countdown.member("bool Signal()", "bool Signal(int signalCount)")
def signal(event: Countdown, count: int = 1) -> bool:
    event.use()
    if count > event.count:
        raise thrown(INVALID_OPERATION, "Invalid attempt made to decrement the event's count below zero.")
    event.count -= count
    event.record_signaled("Signal") if event.count else event.set("Signal")
    return event.is_set


@countdown.member("bool TryAddCount()", "bool TryAddCount(int signalCount)")
def try_add_count(event: Countdown, count: int = 1) -> bool:
    event.use()
    if event.count:
        event.count += count
    return event.count > 0


@countdown.member("void AddCount()", "void AddCount(int signalCount)")
def add_count(event: Countdown, count: int = 1) -> None:
    if not try_add_count(event, count):
        raise thrown(INVALID_OPERATION, "The event is already signaled and cannot be incremented.")


@countdown.member("void Reset()", "void Reset(int count)")
def reset_countdown(event: Countdown, count: int | None = None) -> None:
    event.use()
    event.initial = event.count = event.initial if count is None else count
    event.is_set = False
    if not event.count:
        event.set("Reset")


@countdown.member("int CurrentCount { get; }")
def current_count(event: Countdown) -> int:
    event.look()
    return event.count


@countdown.member("int InitialCount { get; }")
def initial_count(event: Countdown) -> int:
    return event.initial


class Barrier(Primitive):
    _failure: ExceptionObject | None = None

    def __init__(self, type: Type, participants: int, after_phase: Delegate | None = None) -> None:
        super().__init__(type, "event", "barrier")
        non_negative(participants, "participantCount")
        self.participants = participants
        self.after_phase = after_phase
        self.arrived = self.phase = 0
        self.waiters = Waiters()

    def finish_phase(self) -> None:
        with Catching() as caught:
            if self.after_phase:
                self.after_phase.invoke(self)
        current_thread().world.note(self)
        self.arrived, self.phase, self._failure = 0, self.phase + 1, caught.exception
        self.waiters.wake_all()
        self.throw_if_failed()

    def throw_if_failed(self) -> None:
        """Throws, in every participant, if the post-phase action threw."""
        if self._failure:
            raise thrown(POST_PHASE, None, self._failure)

    def describe(self) -> str:
        return f"is reached by only {self.arrived} of its {self.participants} participants"


barrier.member("Barrier(int participantCount)", "Barrier(int participantCount, Action<Barrier> postPhaseAction)")(
    Barrier
)


@barrier.member(*waits("SignalAndWait"))
def signal_and_wait(gate: Barrier, *limits: Value) -> bool:
    gate.use()
    if gate.arrived >= gate.participants:
        raise thrown(
            INVALID_OPERATION,
            "The number of threads using the barrier exceeded the total number of registered participants.",
        )
    phase = gate.phase
    gate.arrived += 1
    gate.record_signaled("SignalAndWait")
    if gate.arrived == gate.participants:
        gate.finish_phase()
        return True
    try:
        gate.waiters.wait(gate, "Barrier.SignalAndWait", *timeout_and_token(*limits))
    finally:
        gate.arrived -= gate.phase == phase
    if gate.phase != phase:
        gate.throw_if_failed()
    return gate.phase != phase


@barrier.member("long AddParticipant()", "long AddParticipants(int participantCount)")
def add_participants(gate: Barrier, count: int = 1) -> Long:
    gate.use()
    gate.participants += count
    return Long(gate.phase)


@barrier.member("void RemoveParticipant()", "void RemoveParticipants(int participantCount)")
def remove_participants(gate: Barrier, count: int = 1) -> None:
    gate.use()
    if count > gate.participants:
        raise out_of_range(
            "participantCount", "The participantCount argument must be less than or equal the number of participants."
        )
    gate.participants -= count
    if gate.arrived and gate.arrived >= gate.participants:
        gate.finish_phase()


@barrier.member("long CurrentPhaseNumber { get; }")
def phase_number(gate: Barrier) -> Long:
    gate.look()
    return Long(gate.phase)


@barrier.member("int ParticipantCount { get; }")
def participant_count(gate: Barrier) -> int:
    gate.look()
    return gate.participants


@barrier.member("int ParticipantsRemaining { get; }")
def participants_remaining(gate: Barrier) -> int:
    gate.look()
    return gate.participants - gate.arrived
