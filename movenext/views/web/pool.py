"""Warm worker processes, watched from outside, so that no snippet can stall or kill the server."""

import asyncio
import subprocess
import sys
import time
from contextlib import suppress

from msgspec import Struct

from movenext.platform.processes import OWN_GROUP, resident_bytes
from movenext.views.web.messages import Job, encode, failed

_WORKERS = 2
"""Two, so that the latest edit finds a free worker while the job before it is being canceled."""
_WATCH_INTERVAL = 0.05
_GRACE = 0.5
"""Seconds that an unwanted job may take. Most end sooner, and that is cheaper than warming a new worker."""
_LONGEST_REPLY = 256_000_000
_CRASHED = "movenext failed on this snippet, which is a fault in movenext. The terminal that runs it has the details."


class Allowance(Struct, frozen=True):
    """The limits on one job."""

    seconds: float = 15
    megabytes: int = 1_500


class _Ticket:
    """A job, and the future of its reply. Canceling the future abandons the job."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.reply: asyncio.Future[bytes] = asyncio.get_running_loop().create_future()

    def settle(self, reply: bytes) -> None:
        if not self.reply.done():
            self.reply.set_result(reply)


class Pool:
    def __init__(self, allowance: Allowance) -> None:
        self._allowance = allowance
        self._tickets: asyncio.Queue[_Ticket] = asyncio.Queue()
        self._supervisors: list[asyncio.Task[None]] = []

    async def __aenter__(self) -> "Pool":
        self._supervisors = [asyncio.create_task(self._supervise_a_worker()) for _ in range(_WORKERS)]
        return self

    async def __aexit__(self, *_: object) -> None:
        for supervisor in self._supervisors:
            supervisor.cancel()
        await asyncio.wait(self._supervisors)

    def submit(self, job: Job) -> asyncio.Future[bytes]:
        """Cancel the future if its reply is no longer wanted."""
        ticket = _Ticket(job)
        self._tickets.put_nowait(ticket)
        return ticket.reply

    async def _supervise_a_worker(self) -> None:
        while True:
            # -P keeps the current folder off the worker's import path.
            command = sys.executable, "-P", "-m", "movenext.views.web.worker"
            process = await asyncio.create_subprocess_exec(
                *command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, limit=_LONGEST_REPLY, **OWN_GROUP
            )
            try:
                await self._feed(process)
            finally:
                with suppress(ProcessLookupError):
                    process.kill()
                await process.communicate()

    async def _feed(self, process: asyncio.subprocess.Process) -> None:
        """Feeds jobs to a worker, and returns when it has to be replaced."""
        assert process.stdin and process.stdout
        # On Windows the process that was started may be only a launcher, so the worker says which one to measure.
        pid = await process.stdout.readline()
        if not pid:
            (await self._tickets.get()).settle(failed(_CRASHED))
            return
        while True:
            ticket = await self._tickets.get()
            if ticket.reply.cancelled():
                continue
            if process.returncode is not None:
                self._tickets.put_nowait(ticket)
                return
            process.stdin.write(encode(ticket.job) + b"\n")
            reading = asyncio.create_task(process.stdout.readline())
            try:
                trouble = await self._watch(reading, ticket, int(pid))
            finally:
                reading.cancel()
                await asyncio.wait([reading])
            ticket.settle(failed(trouble) if trouble else reading.result())
            if trouble:
                return

    async def _watch(self, reading: asyncio.Task[bytes], ticket: _Ticket, pid: int) -> str | None:
        """Waits for the reply, and says what went wrong if there is none."""
        allowance, started = self._allowance, time.monotonic()
        while not (await asyncio.wait([reading], timeout=_WATCH_INTERVAL))[0]:
            elapsed = time.monotonic() - started
            if elapsed > (_GRACE if ticket.reply.cancelled() else allowance.seconds):
                return _stopped(f"took more than {allowance.seconds:g} seconds")
            if resident_bytes(pid) / 1e6 > allowance.megabytes:
                return _stopped(f"needed more than {allowance.megabytes:,} MB of memory")
        return None if not reading.exception() and reading.result().endswith(b"\n") else _CRASHED


def _stopped(why: str) -> str:
    return f"Explaining this snippet {why}, so it was stopped. `movenext explain` has no such limit."
