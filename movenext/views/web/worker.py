"""The process that runs snippets. It writes its process id when it is warm, then a line for each job that it reads."""

import gc
import os
import sys
import threading
from queue import SimpleQueue

import msgspec

from movenext.platform.tuning import tuned
from movenext.source.limits import DEFAULT_LIMITS
from movenext.views.web.messages import Explain, Job
from movenext.views.web.replies import reply_to

_WARM_UP = """
void Load_Click(object sender, EventArgs e) => Console.WriteLine(LoadAsync(new List<int> { 1 }).Result);
async Task<string> LoadAsync(List<int> ids) { await Task.Delay(ids.Sum()); return $"{await store.ReadAsync()}"; }
"""


def _send(line: bytes) -> None:
    sys.stdout.buffer.write(line + b"\n")
    sys.stdout.buffer.flush()


def _listen(jobs: SimpleQueue[bytes]) -> None:
    """Reads jobs.

    The input closes however the server ends, and this process then exits, even in the middle of a job.
    """
    for line in sys.stdin.buffer:
        jobs.put(line)
    os._exit(0)


@tuned()
def main() -> None:
    reply_to(Job(Explain(text=_WARM_UP), DEFAULT_LIMITS))
    gc.freeze()
    _send(b"%d" % os.getpid())
    jobs: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=[jobs], daemon=True).start()
    while True:
        _send(reply_to(msgspec.json.decode(jobs.get(), type=Job)))
        # While nobody is waiting.
        gc.collect()


if __name__ == "__main__":
    main()
