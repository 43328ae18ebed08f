"""SynchronizationContext: the base class, a user's subclass, and those that the hosts install."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from movenext.runtime.threads import Thread
from movenext.runtime.types import SEND_OR_POST_CALLBACK, SYNCHRONIZATION_CONTEXT, subclass
from movenext.runtime.waitable import Callback, Waitable, Work, current_thread, current_world
from movenext.semantics.display import display
from movenext.semantics.types import Type
from movenext.values.dispatch import user_method
from movenext.values.exceptions import Catching, Thrown
from movenext.values.objects import Delegate, Object, Value

UI_CONTEXT = subclass(SYNCHRONIZATION_CONTEXT, "WindowsFormsSynchronizationContext")


class SynchronizationContext(Object, Waitable):
    """The base context.

    `post`, `send` and `operation_…` are virtual calls, and the other methods are what `base.` reaches.
    """

    kind = "context"

    def __init__(self, type: Type = SYNCHRONIZATION_CONTEXT, name: str | None = None) -> None:
        self.type = type
        self.name = name or f"the {display(type)} context"
        self.is_base = type == SYNCHRONIZATION_CONTEXT
        """An await treats an instance of exactly the base class as no context."""

    def post(self, work: Work, reason: str) -> None:
        if override := user_method(self, "Post", 2):
            work.enter_queue(self, reason)
            override(self, Delegate(SEND_OR_POST_CALLBACK, lambda _: work.run_from_queue(), target=work), None)
        else:
            self.enqueue(work, reason)

    def send(self, action: Callable[[], Value]) -> None:
        if override := user_method(self, "Send", 2):
            override(self, Delegate(SEND_OR_POST_CALLBACK, lambda _: action()), None)
        else:
            self.invoke(action, "Send")

    def operation_started(self, operation: Waitable) -> None:
        if override := user_method(self, "OperationStarted", 0):
            override(self)

    def operation_completed(self, operation: Waitable) -> None:
        if override := user_method(self, "OperationCompleted", 0):
            override(self)

    def enqueue(self, work: Work, reason: str) -> None:
        current_world().pool.enqueue(work, reason)

    def has_access(self) -> bool:
        """Whether the current thread is the one that runs this context's work."""
        return True

    def invoke(self, action: Callable[[], Value], how: str) -> Value:
        """Runs `action` on the context, blocking until it has. Its exception is rethrown here."""
        if self.has_access():
            return action()
        sender, caught, results = current_thread(), Catching(), []
        waiting = [sender]

        def answer() -> None:
            with caught:
                results.append(action())
            for thread in waiting:
                thread.wake()

        message = Callback(f"the callback of {how}", answer, sender.capture_flow())
        self.enqueue(message, f"posted: {how} runs its callback on {self.name}, and waits for it")
        try:
            sender.block(self, how)
        finally:
            waiting.clear()
        if caught.exception:
            raise Thrown(caught.exception)
        return results[0]

    def describe(self) -> str:
        return "never runs what was posted to it"


class UiContext(SynchronizationContext):
    """One thread and its message queue."""

    def __init__(self, thread: Thread, type: Type = UI_CONTEXT, name: str = "the UI context") -> None:
        super().__init__(type, name)
        self.thread = thread
        self.operations: dict[Waitable, None] = {}
        """The entry point's task and the async void calls. The message loop runs until all of them have ended."""
        self._is_pumping = thread.role == "ui"
        self._is_waiting = False
        self._messages: deque[Work] = deque()

    @property
    def backlog(self) -> int:
        return len(self._messages)

    def operation_started(self, operation: Waitable) -> None:
        current_world().note(self)
        self.operations[operation] = None

    def operation_completed(self, operation: Waitable) -> None:
        current_world().note(self)
        self.operations.pop(operation, None)
        self.wake_loop()

    def enqueue(self, work: Work, reason: str) -> None:
        current_thread().touch(self)
        work.enter_queue(self, reason)
        self._messages.append(work)
        self.wake_loop()

    def wake_loop(self) -> None:
        if self._is_waiting and self.thread.state == "idle":
            self.thread.make_ready()

    def has_access(self) -> bool:
        return current_thread() is self.thread

    def pump(self) -> None:
        """Runs messages until there are none, and no operation is under way."""
        thread = self.thread
        while self._has_work():
            if self._messages:
                thread.give_way()
                thread.run_item(self._messages.popleft())
            else:
                self.wait_for_a_message(self)

    def run_until(self, is_done: Callable[[], bool], meanwhile: Waitable) -> None:
        """A nested message loop. Whatever makes `is_done` true must run in a message, or call `wake_loop`."""
        with self.running():
            while not is_done():
                self._run_nested() if self._messages else self.wait_for_a_message(meanwhile)

    @contextmanager
    def running(self) -> Iterator[None]:
        """Marks the thread as being inside a message loop, so that the queue does not count as stuck."""
        outer, self._is_pumping = self._is_pumping, True
        try:
            yield
        finally:
            self._is_pumping = outer

    def run_pending(self) -> None:
        self.thread.give_way()
        for _ in range(self.backlog):
            if self._messages:
                self._run_nested()

    def wait_for_a_message(self, *meanwhile: Waitable) -> None:
        self._is_waiting = True
        self.thread.idle(until=meanwhile)
        self._is_waiting = False

    def _run_nested(self) -> None:
        """Runs one message in a nested loop. The call that runs the loop never sees its exception."""
        thread = self.thread
        thread.give_way()
        outer = thread.call, thread.task, thread.context
        thread.call, thread.task, thread.context = None, None, self
        with Catching() as caught:
            thread.run_item(self._messages.popleft())
        if caught.exception:
            thread.world.crash(caught.exception)
        thread.call, thread.task, thread.context = outer

    def _has_work(self) -> bool:
        if not self._messages and not self.operations:
            self.thread.touch(self)  # The process may end next.
        current_world().note(self, is_write=False)
        return bool(self._messages or self.operations)

    def waits_for(self) -> Sequence[Waitable]:
        if not self._is_pumping:
            return ()
        return list(self.operations) if self.thread.state == "idle" else (self.thread,)

    def describe(self) -> str:
        if not self._is_pumping:
            return "is never run by that thread"
        if self.thread.state == "idle":
            return "has nothing to run"
        return f"runs its queue only on {self.thread.name}"


class SerialContext(SynchronizationContext):
    """Runs one callback at a time, on any pool thread, as a server may for one request or one user."""

    def __init__(self, type: Type, name: str) -> None:
        super().__init__(type, name)
        self._holder: Thread | None = None
        self._is_busy = False
        self._callbacks: deque[Work] = deque()

    def enqueue(self, work: Work, reason: str) -> None:
        current_thread().touch(self)
        work.enter_queue(self, reason)
        self._callbacks.append(work)
        if not self._is_busy:
            self._ask_for_thread()

    def has_access(self) -> bool:
        return current_thread() is self._holder

    def try_enter(self, action: Callable[[], object]) -> bool:
        """Runs `action` on the current thread, if the context is free."""
        thread = current_thread()
        thread.touch(self)
        if self._is_busy:
            return False
        self._is_busy = True
        self._hold(action)
        return True

    def _ask_for_thread(self) -> None:
        self._is_busy = True
        turn = Callback(f"a turn of {self.name}", lambda: self._hold(self._callbacks.popleft().run_from_queue))
        turn.place = self._callbacks[0].place
        current_world().pool.enqueue(turn, f"queued: {self.name} is free, and borrows a pool thread")

    def _hold(self, action: Callable[[], object]) -> None:
        thread = self._holder = current_thread()
        own, thread.context = thread.context, self
        thread.world.note(self)
        thread.world.hold(self)
        action()
        thread.touch(self)
        thread.world.release(self)
        thread.context, self._holder, self._is_busy = own, None, False
        if self._callbacks:
            self._ask_for_thread()

    def waits_for(self) -> Sequence[Waitable]:
        return (self._holder or current_world().pool,)

    def describe(self) -> str:
        if self._holder is None:
            return "waits for a pool thread"
        return f"admits one thread at a time, and {self._holder.name} is in it"
