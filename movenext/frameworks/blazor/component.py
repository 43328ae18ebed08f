"""The life of a component, in the order of `ComponentBase`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from movenext.frameworks.lifecycles import Methods
from movenext.frameworks.running import as_task
from movenext.library.standins.values import current_request
from movenext.runtime.routines import Capturing, Routine, run_async
from movenext.runtime.tasks import COMPLETED, Notice, Task
from movenext.runtime.waitable import current_world
from movenext.semantics import core
from movenext.source.paste import RENDER
from movenext.values.exceptions import Catching, Thrown

_MOST_RENDERS = 12
"""A cap on renders, so that a component that redraws after each render comes to an end."""


class Component:
    methods: Methods | None = None

    def __init__(self) -> None:
        self._renders = 0
        self._is_stale = False
        self._is_in_a_batch = False
        self._after_render: list[Task] = []

    def state_has_changed(self) -> None:
        """Renders at once, unless the renderer is in the middle of a batch."""
        self._is_stale = True
        if not self._is_in_a_batch:
            self._render_while_stale()

    def live(self, then: Callable[[], Routine] | None) -> Routine:
        with self._batch():
            self._call("OnInitialized")
            task = self._call("OnInitializedAsync")
            was_pending = not task.is_completed
            if task.status == "Faulted":
                task.get_result()
            task = task if was_pending else self._set_parameters()
            self._is_stale = True
        if was_pending:
            yield from _unless_canceled(task)
            task = self._set_parameters()
            self.state_has_changed()
        yield from self._render_after(task)
        while self._after_render:
            yield from _unless_canceled(self._after_render.pop())
        if then:
            yield from then()

    def handle_event(self) -> Routine:
        with self._batch():
            task = self._call(Methods.ENTRY)
            self._is_stale = True
        yield from self._render_after(task)

    def call_entry(self) -> Routine:
        yield Capturing(self._call(Methods.ENTRY))

    def _set_parameters(self) -> Task:
        self._call("OnParametersSet")
        return self._call("OnParametersSetAsync")

    def _render_after(self, task: Task) -> Routine:
        was_pending = not task.is_completed
        yield from _unless_canceled(task)
        if was_pending and task.status != "Canceled":
            self.state_has_changed()

    @contextmanager
    def _batch(self) -> Iterator[None]:
        self._is_in_a_batch = True
        try:
            yield
        finally:
            self._is_in_a_batch = False
        self._render_while_stale()

    def _render_while_stale(self) -> None:
        """Renders until up to date.

        An exception in a render is the renderer's, and never reaches whoever asked for it.
        """
        self._is_in_a_batch = True
        with Catching() as caught:
            while self._is_stale and self.methods and self._renders < _MOST_RENDERS:
                self._is_stale = False
                self._render(self.methods)
        self._is_in_a_batch = False
        if caught.exception:
            current_world().crash(caught.exception)

    def _render(self, methods: Methods) -> None:
        is_first = self._renders == 0
        if not is_first and methods.call("ShouldRender") is False:
            return
        self._renders += 1
        for name in methods.names:
            if name.startswith(RENDER):
                methods.call(name)
        methods.call("OnAfterRender", is_first)
        task = self._call("OnAfterRenderAsync", is_first)
        task.add(Notice(lambda: task.status == "Faulted" and current_world().crash(task.failures()[0])))
        self._after_render.append(task)

    def _call(self, name: str, *arguments: object) -> Task:
        result = as_task(self.methods.call(name, *arguments)) if self.methods else None
        return result if isinstance(result, Task) else COMPLETED


def _unless_canceled(task: Task) -> Routine:
    try:
        yield Capturing(task)
    except Thrown:
        if task.status != "Canceled":
            raise


def component() -> Component:
    """The current component. Under load, each request has its own."""
    return current_request().state(Component)


def show(methods: Methods, then: Callable[[Component], Routine] | None = None) -> Task:
    shown = component()
    shown.methods = methods
    return run_async(core.TASK, "the component", shown.live(then and (lambda: then(shown))))


def show_and_click(methods: Methods) -> Task:
    return show(methods, Component.handle_event)


def show_and_call(methods: Methods) -> Task:
    return show(methods, Component.call_entry)
