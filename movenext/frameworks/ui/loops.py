"""A message loop inside a call, as `ShowDialog` runs one."""

from collections.abc import Callable

from movenext.library.standins.values import disclose
from movenext.runtime.contexts import UiContext
from movenext.runtime.waitable import Waitable, current_world

_POLL_INTERVAL = 100
_LONGEST_OPEN = 30_000


class _Time(Waitable):
    kind = "timer"
    name = "a moment"

    def is_moving(self) -> bool:
        return True


class _User(_Time):
    """The modeled user, who leaves a window open while the application is at work, and then closes it."""

    name = "the user, who has yet to close a window"

    def __init__(self, loop: UiContext) -> None:
        self._loop = loop
        self._world = current_world()
        self._gives_up_at = self._world.clock.now + _LONGEST_OPEN
        self.has_closed_it = False
        self._close_if_idle()

    def _close_if_idle(self) -> None:
        world = self._world
        is_at_work = bool(world.ready or world.pool.queued or self._loop.backlog) or world.is_work_due()
        self.has_closed_it = not is_at_work or world.clock.now >= self._gives_up_at
        self._alarm = None if self.has_closed_it else world.clock.set(_POLL_INTERVAL, self._close_if_idle, "periodic")
        if self.has_closed_it:
            self._loop.wake_loop()

    def leave(self) -> None:
        if self._alarm:
            self._world.clock.cancel(self._alarm)


def run_until_closed(loop: UiContext, what: str, is_closed: Callable[[], bool]) -> None:
    """Runs the loop until the code closes the window, or else the user does."""
    world, user = current_world(), _User(loop)
    if user.has_closed_it:
        return
    disclose(what, "runs the message loop until its window closes, which the user does once the work has ended")
    world.hold(user)
    try:
        loop.run_until(lambda: is_closed() or user.has_closed_it, user)
    finally:
        user.leave()
        world.release(user)


def pause(loop: UiContext, duration: int) -> None:
    """Waits until a message comes, or `duration` has passed."""
    clock = current_world().clock
    alarm = clock.set(duration, loop.wake_loop)
    loop.wait_for_a_message(_Time())
    clock.cancel(alarm)
