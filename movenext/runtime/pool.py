"""The thread pool: its workers and its queues. `injection` decides how many workers there may be."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from movenext.runtime.flow import DEFAULT_FLOW
from movenext.runtime.injection import Injection
from movenext.runtime.threads import Thread
from movenext.runtime.waitable import Waitable, Work, current_thread
from movenext.trace import events

if TYPE_CHECKING:
    from movenext.runtime.world import World

Lane = Literal["global", "local", "priority"]

_IDLE_LIFETIME = 20_000


class Pool(Waitable):
    kind = "pool"
    name = "the thread pool"

    def __init__(self, world: World) -> None:
        self.world = world
        self.injection = Injection(self)
        self.queued = 0
        self.completed = 0
        self.active = 0
        """Workers that are not parked, including those blocked inside a work item."""
        self.workers: dict[Thread, None] = {}
        self._starting = 0
        self._priority: deque[Work] = deque()
        self._global: deque[Work] = deque()
        self._local: dict[Thread, deque[Work]] = {}
        """The workers' own queues. An empty one is removed."""
        self._parked: deque[tuple[Thread, int]] = deque()
        """The idle workers, each with the time at which it parked."""
        self._assigned: Work | None = None
        self._is_retirement_due = False

    def enqueue(self, work: Work, reason: str, lane: Lane = "global") -> None:
        """`local` is the current worker's own queue. From any other thread it means `global`."""
        thread = current_thread()
        if lane == "local" and thread.role == "pool":
            self._local.setdefault(thread, deque()).append(work)
        elif lane == "priority":
            self._priority.append(work)
        else:
            lane = "global"
            self._global.append(work)
        has_moved, work.queue = work.queue is self, self
        self.queued += 1
        if thread.is_tracing:
            thread.emit_at(work.place, events.Queued, work.subject, self.subject, lane, reason, has_moved)
        if self.world.chooser:
            self.world.chooser.note_ready(work)
        else:
            self.injection.watch()
            self.dispatch()

    def take_back(self, work: Work) -> bool:
        """Removes `work` if it is still in the current thread's local queue."""
        thread = current_thread()
        if work.queue is not self or work not in reversed(self._local.get(thread, ())):
            return False
        self._remove_local(thread, work)
        return True

    def share_local_work(self) -> None:
        thread = current_thread()
        for work in reversed(self._local.pop(thread, ())):
            self.queued -= 1
            self.enqueue(work, "moved: the thread that queued it is about to block", "priority")

    def dispatch(self) -> None:
        """Finds a worker for each queued item, as far as the goal allows."""
        while self._starting < self.queued and self.active < self.injection.goal:
            self._activate()

    def will_grow(self) -> bool:
        return self.queued > 0 and self.active < self.injection.maximum and not self.world.chooser

    # Under a chooser, any queued item may start at any time.

    def startable(self) -> list[Work]:
        if not self.queued or self.active >= self.injection.maximum:
            return []
        return [*self._priority, *self._global, *(work for queue in self._local.values() for work in queue)]

    def assign(self, work: Work) -> Thread:
        owner = next((thread for thread, queue in self._local.items() if work in queue), None)
        if owner:
            self._remove_local(owner, work)
        else:
            (self._priority if work in self._priority else self._global).remove(work)
            self.queued -= 1
        self._assigned = work
        return self._activate()

    def _remove_local(self, owner: Thread, work: Work) -> None:
        queue = self._local[owner]
        queue.pop() if queue[-1] is work else queue.remove(work)
        self.queued -= 1
        if not queue:
            del self._local[owner]

    # Workers

    def _activate(self) -> Thread:
        self.active += 1
        self._starting += 1
        if self._parked:
            worker = self._parked.pop()[0]
            worker.make_ready()
        else:
            worker = Thread(self.world, "pool", self._work, is_background=True)
            self.workers[worker] = None
            worker.start(self.injection.why_a_new_thread())
        return worker

    def _work(self) -> None:
        worker, injection, clock = current_thread(), self.injection, self.world.clock
        while worker in self.workers:
            self._starting -= 1
            injection.progress_at = clock.now
            while work := self._take(worker):
                worker.run_item(work)
                worker.context = None
                if worker.flow is not DEFAULT_FLOW:
                    worker.switch_flow(DEFAULT_FLOW)
                self.completed += 1
                injection.progress_at = clock.now
                if self.queued <= self._starting or self.active > injection.goal:
                    break
                worker.give_way()
            self._park(worker)

    def _take(self, worker: Thread) -> Work | None:
        if self.world.chooser:
            work, self._assigned = self._assigned, None
            return work
        if not self.queued:
            return None
        if worker in self._local:
            work = self._local[worker][-1]
        elif self._priority or self._global:
            self.queued -= 1
            return (self._priority or self._global).popleft()
        else:
            worker = next(iter(self._local))
            work = self._local[worker][0]
        self._remove_local(worker, work)
        return work

    def _park(self, worker: Thread) -> None:
        self.active -= 1
        self._parked.append((worker, self.world.clock.now))
        if not self._is_retirement_due:
            self._plan_retirement()
        worker.idle()

    def _plan_retirement(self) -> None:
        clock = self.world.clock
        self._is_retirement_due = bool(self._parked)
        if self._parked:
            clock.set(self._parked[0][1] + _IDLE_LIFETIME - clock.now, self._retire, "housekeeping")

    def _retire(self) -> None:
        while self._parked and self.world.clock.now - self._parked[0][1] >= _IDLE_LIFETIME:
            worker = self._parked.popleft()[0]
            del self.workers[worker]
            worker.make_ready()
            self.injection.worker_retired()
        self._plan_retirement()

    def waits_for(self) -> Sequence[Waitable]:
        return list(self.workers)

    def is_moving(self) -> bool:
        return self.active < self.injection.maximum

    def describe(self) -> str:
        return "has every thread blocked, and may not add another"
