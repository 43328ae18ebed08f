"""Virtual time, in whole milliseconds."""

from collections.abc import Callable
from heapq import heapify, heappop, heappush
from typing import Literal

from msgspec import Struct

AlarmKind = Literal["timer", "io", "periodic", "housekeeping"]
"""A `periodic` alarm does not keep a fragment running. `housekeeping` is the pool's, and signals nobody."""


class Alarm(Struct, eq=False):
    due: int
    ring: Callable[[], object]
    kind: AlarmKind
    describe: Callable[[], str]
    """Says in words what happens when it rings: `the timer of Task.Delay(10) fired`."""
    is_set: bool = True


class Clock:
    def __init__(self) -> None:
        self.now = 0
        self.pending: dict[AlarmKind, int] = {"timer": 0, "io": 0, "periodic": 0, "housekeeping": 0}
        self._heap: list[tuple[int, int, Alarm]] = []
        self._created = 0

    def set(
        self,
        delay: int,
        ring: Callable[[], object],
        kind: AlarmKind = "timer",
        describe: Callable[[], str] = lambda: "time passed",
    ) -> Alarm:
        """`ring` is called on no modeled thread, so it may wake threads and queue work, but run no C#."""
        alarm = Alarm(self.now + delay, ring, kind, describe)
        self._created += 1
        self.pending[kind] += 1
        heappush(self._heap, (alarm.due, self._created, alarm))
        return alarm

    def cancel(self, alarm: Alarm) -> None:
        if alarm.is_set:
            alarm.is_set = False
            self.pending[alarm.kind] -= 1
            if len(self._heap) > 64 + 2 * sum(self.pending.values()):
                self._heap = [entry for entry in self._heap if entry[2].is_set]
                heapify(self._heap)

    def next_alarm(self) -> Alarm | None:
        """The earliest alarm. Of several that are due together, it is the one that was set first."""
        heap = self._heap
        while heap and not heap[0][2].is_set:
            heappop(heap)
        return heap[0][2] if heap else None

    def alarms(self) -> list[Alarm]:
        """The alarms that the program could notice, in order."""
        return [alarm for _, _, alarm in sorted(self._heap) if alarm.is_set and alarm.kind != "housekeeping"]

    def contenders(self) -> list[Alarm]:
        """The alarms that could ring next: the earliest, and any I/O, whose duration is only a guess."""
        if not self.pending["io"]:
            return self._earliest_timers()
        alarms = self.alarms()
        earliest = next((alarm.due for alarm in alarms if alarm.kind != "io"), None)
        return [alarm for alarm in alarms if alarm.kind == "io" or alarm.due == earliest]

    def _earliest_timers(self) -> list[Alarm]:
        """Found at the top of the heap, so that the many which are due later cost nothing."""
        heap, taken = self._heap, []
        found: list[Alarm] = []
        while heap and not (found and heap[0][0] > found[0].due):
            if (entry := heappop(heap))[2].is_set:
                taken.append(entry)
                found += [entry[2]] * (entry[2].kind != "housekeeping")
        for entry in taken:
            heappush(heap, entry)
        return found

    def ring(self, alarm: Alarm) -> None:
        alarm.is_set = False
        self.pending[alarm.kind] -= 1
        if alarm.due > self.now:
            self.now = alarm.due
        alarm.ring()

    def horizon(self, duration: int) -> int:
        """The time after `duration`, or at the next alarm if that comes first."""
        alarm = self.next_alarm()
        return self.now + duration if alarm is None else max(self.now, min(self.now + duration, alarm.due))

    def advance_to(self, time: int) -> None:
        """Moves the clock while threads are busy, ringing the alarms that fall due."""
        self.now = time
        while (alarm := self.next_alarm()) and alarm.due <= self.now:
            self.ring(alarm)
