"""Calling compiled code: keeping the thread's stack of frames, and counting the call as a step."""

from collections.abc import Callable
from typing import TypeAlias

from movenext.interpreter.emitter import Body
from movenext.runtime.threads import Thread
from movenext.runtime.waitable import current_thread
from movenext.values.exceptions import Thrown
from movenext.values.objects import Value
from movenext.values.strand import Frame, LimitReached, NotModeled, Site

Function: TypeAlias = Callable[..., Value]
"""Takes the receiver, unless it is static, and then the arguments. The user's and the library's are called alike."""


def not_modeled(what: str) -> Function:
    """A function that stops the run when it is called."""

    def stop(*arguments: Value) -> Value:
        raise NotModeled(what)

    return stop


class CompiledMethod:
    """A function that is written in C#. Compiled code calls `enter` directly, which saves a Python call."""

    __slots__ = ("enter", "site")

    def __init__(self, site: Site | None, enter: Body) -> None:
        self.site = site
        self.enter = enter
        """Takes a frame that holds just the site and the arguments."""

    def invoke(self, *arguments: Value) -> Value:
        return self.enter([self.site, *arguments], current_thread())


def on_the_stack(body: Body) -> Body:
    def enter(frame: Frame, thread: Thread) -> Value:
        frames = thread.frames
        frames.append(frame)
        thread.fuel -= 1
        if thread.fuel < 0:
            thread.refuel()
        if len(frames) > thread.limits.call_depth:
            raise LimitReached("call_depth")
        # No `finally`: a run that is stopped keeps its frames, to say where it was.
        try:
            result = body(frame, thread)
        except Thrown:
            frames.pop()
            raise
        frames.pop()
        return result

    return enter


def without_preemption(body: Body) -> Body:
    """Makes a model's method atomic.

    Like the rest of the library, it is not preempted until it blocks or calls the user's code.
    """

    def enter(frame: Frame, thread: Thread) -> Value:
        outer = thread.model_depth
        if not thread.has_chooser or outer == len(thread.frames):
            return body(frame, thread)
        thread.touch(body, is_write=False)
        thread.model_depth = len(thread.frames)
        try:
            return body(frame, thread)
        finally:
            thread.model_depth = outer

    return enter


def refuel_in(frame: Frame, thread: Thread) -> None:
    """Refuels from a leaf function, whose frame is otherwise never on the stack."""
    thread.frames.append(frame)
    thread.refuel()
    thread.frames.pop()
