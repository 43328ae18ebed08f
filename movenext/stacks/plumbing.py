"""The frames that only carry a call or an exception from one piece of the user's code to the next."""

import re
from collections.abc import Sequence

from movenext.stacks.reading import RawFrame

_NAMESPACES = ("System.Runtime.CompilerServices.", "System.Runtime.ExceptionServices.", "System.Threading.Tasks.")
_TYPES = re.compile(
    r"System\.Threading\.(ExecutionContext|_?ThreadPool\w*|PortableThreadPool.*|ThreadHelper|QueueUserWorkItem\w+)"
)
_WRITTEN_IN_SOURCE = re.compile(
    r"Wait|WaitAll|WaitAny|get_Result|RunSynchronously|(Try)?Set(Result|Exception|Canceled)"
)


def is_plumbing(frame: RawFrame, before: Sequence[RawFrame | str]) -> bool:
    """`before` are the few lines above it."""
    if frame.type.startswith(_NAMESPACES) or _TYPES.fullmatch(frame.type):
        return not (_WRITTEN_IN_SOURCE.fullmatch(frame.member) and frame.type.startswith("System.Threading.Tasks.Task"))
    if frame.machine_member:
        return frame.machine_member != "MoveNext" and not frame.machine_member.startswith("<>m__Finally")
    # `<Main>` blocks on an async `Main`.
    return frame.member == "<Main>" or _is_stub(frame, before)


def _is_stub(frame: RawFrame, before: Sequence[RawFrame | str]) -> bool:
    """Until its first await, an async method is on the stack twice: `MoveNext`, the builder's `Start`, and the stub."""
    frames = [each for each in before if isinstance(each, RawFrame)]
    if not (frames and frames[-1].member == "Start" and frames[-1].type.startswith(_NAMESPACES)):
        return False
    return any((each.type, each.member) == (frame.type, frame.member) for each in frames)
