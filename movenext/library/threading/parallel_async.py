"""`Parallel.ForEachAsync` and `ForAsync`. Workers start on the pool, and a suspended body keeps its worker."""

from collections.abc import Iterator

from movenext.library.collections.enumerables import Collection
from movenext.library.system.arguments import require
from movenext.library.threading.parallel import Limits, parallel
from movenext.library.threading.semaphores import SemaphoreSlim, semaphore
from movenext.runtime.cancellation import CancellationSource
from movenext.runtime.operations import arrive
from movenext.runtime.routines import Capturing, Routine, run_async
from movenext.runtime.schedulers import DEFAULT_SCHEDULER, DelegateTask
from movenext.runtime.tasks import Task, from_canceled
from movenext.runtime.waitable import Callback, Waitable, current_thread, current_world
from movenext.semantics import core
from movenext.values import dispatch
from movenext.values.exceptions import Catching, ExceptionObject, Thrown
from movenext.values.objects import Array, Delegate, Value
from movenext.values.sequences import iterate, stop

_END = object()


class _Items:
    """A source that the workers share."""

    needs_lock = True

    def __init__(self, items: Iterator[Value], needs_lock: bool) -> None:
        self._items = items
        self.needs_lock = needs_lock
        """Whether another worker could come in during `next`."""

    def next(self) -> Routine:
        yield from ()
        return next(self._items, _END)

    def dispose(self) -> Routine:
        yield from ()
        stop(self._items)


class _AsyncItems(_Items):
    def __init__(self, enumerator: Value) -> None:
        self._enumerator = enumerator

    def next(self) -> Routine:
        has_item = yield Capturing(dispatch.call(self._enumerator, "MoveNextAsync"))
        return dispatch.call(self._enumerator, "get_Current") if has_item else _END

    def dispose(self) -> Routine:
        yield Capturing(dispatch.call(self._enumerator, "DisposeAsync"))


class _Loop:
    items: _Items

    def __init__(self, name: str, arguments: tuple[Value, ...]) -> None:
        require(arguments[-1], "body")
        self._name = name
        self._body: Delegate = arguments[-1]
        limits = Limits(arguments)
        self._token, self._scheduler, self._spare_workers = limits.token, limits.scheduler, limits.expected_workers
        self._active = 0
        self._failures: list[ExceptionObject] = []
        self._workers: list[Waitable] = []
        self._turn = SemaphoreSlim(semaphore.type, 1)
        self._turn.name = f"the enumerator of {name}"
        self.abort = CancellationSource()
        self.abort.link_to(self._token)

    def start(self, items: _Items) -> Task:
        if self._token.is_canceled:
            return from_canceled(core.TASK, self._token, self._name)
        self.items = items
        self._task = Task(core.TASK, "library", self._name, self._workers, self._token)
        self._queue_worker()
        return self._task

    def _queue_worker(self) -> None:
        def begin() -> None:
            self._workers.remove(queued)
            self._workers.append(run_async(core.TASK, f"a worker of {self._name}", self._work()))

        self._spare_workers -= 1
        self._active += 1
        queued = Callback(f"a worker of {self._name}", begin, current_thread().capture_flow())
        self._workers.append(queued)
        if self._scheduler is DEFAULT_SCHEDULER:
            current_world().pool.enqueue(queued, f"queued: {self._name} runs its bodies on the pool")
        else:
            reason = f"queued: {self._name} runs its bodies on {self._scheduler.name}"
            DelegateTask(core.TASK, queued.name, queued.run).start(self._scheduler, reason)

    def _take(self) -> Routine:
        if not self.items.needs_lock:
            current_thread().touch(self.items, is_write=False)
            item = _END if self.abort.token.is_canceled else (yield from self.items.next())
            current_world().note(self.items, is_write=item is not _END)
            return item
        yield Capturing(self._turn.wait_async())
        try:
            item = _END if self.abort.token.is_canceled else (yield from self.items.next())
        except Thrown:
            self._turn.release()
            raise
        self._turn.release()
        return item

    def _work(self) -> Routine:
        has_recruited = False
        try:
            while (item := (yield from self._take())) is not _END:
                if self._spare_workers and not has_recruited:
                    has_recruited = True
                    self._queue_worker()
                yield Capturing(self._body.invoke(item, self.abort.token))
        except Thrown as error:
            current_thread().touch(self._failures)
            self._failures.append(error.exception)
            with Catching():
                self.abort.cancel()
        self._active -= 1
        if arrive(self._task, not self._active, order_matters=self._scheduler is not DEFAULT_SCHEDULER):
            yield from self._finish()

    def _finish(self) -> Routine:
        self.abort.dispose()
        try:
            yield from self.items.dispose()
        except Thrown as error:
            self._failures.append(error.exception)
        if self._token.is_canceled:
            self._task.set_canceled(self._token)
        elif self._failures:
            self._task.set_exceptions(self._failures)
        else:
            self._task.set_result()


def _overloads(start: str) -> Iterator[str]:
    for limits in ("", "CancellationToken cancellationToken, ", "ParallelOptions parallelOptions, "):
        yield f"static Task {start}, {limits}Func<T, CancellationToken, ValueTask> body)"


@parallel.member(*_overloads("ForEachAsync<T>(IEnumerable<T> source"))
def for_each(source: Value, *rest: Value) -> Task:
    require(source, "source")
    return _Loop("Parallel.ForEachAsync", rest).start(
        _Items(iterate(source), not isinstance(source, Array | Collection))
    )


@parallel.member(*_overloads("ForEachAsync<T>(IAsyncEnumerable<T> source"))
def for_each_of_stream(source: Value, *rest: Value) -> Task:
    require(source, "source")
    loop = _Loop("Parallel.ForEachAsync", rest)
    return loop.start(_AsyncItems(dispatch.call(source, "GetAsyncEnumerator", loop.abort.token)))


@parallel.member(*_overloads("ForAsync<T>(T fromInclusive, T toExclusive"))
def for_range(start: int, end: int, *rest: Value) -> Task:
    return _Loop("Parallel.ForAsync", rest).start(_Items(map(type(start), range(start, end)), False))
