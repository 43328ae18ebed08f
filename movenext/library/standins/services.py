"""A service that has nothing to do has not hung."""

from movenext.library.standins.values import disclose
from movenext.library.threading.semaphores import SemaphoreSlim
from movenext.runtime.cancellation import CancellationSource
from movenext.runtime.waitable import Waitable, current_world


def is_idle(service: str) -> bool:
    """Whether all that keeps the run alive is waits for more work, and a token would end at least one."""
    ends: list[Waitable] = []
    pending = [(keeper, frozenset[Waitable]()) for keeper in current_world().keepers]
    while pending:
        node, path = pending.pop()
        if _brings_work(node) or isinstance(node, CancellationSource):
            ends.append(node)
        elif node in path or not node.waits_for():
            return False
        else:
            pending += [(each, path | {node}) for each in node.waits_for()]
    if {_brings_work(each) for each in ends} != {True, False}:
        return False
    disclose(service, "is a service, so the run ends when it only waits for more work")
    return True


def _brings_work(node: Waitable) -> bool:
    """An empty queue, or a semaphore that counts items."""
    return node.is_signal if isinstance(node, SemaphoreSlim) else node.describe().startswith("is empty")
