"""The two task types, whose members several modules declare."""

from movenext.library.declaration import declare, extend
from movenext.semantics import core

declare("System", "interface IAsyncResult").abstract(
    "object AsyncState { get; }",
    "WaitHandle AsyncWaitHandle { get; }",
    "bool CompletedSynchronously { get; }",
    "bool IsCompleted { get; }",
)
task = extend(core.TASK, "IAsyncResult, IDisposable")
task_of = extend(core.TASK_OF, "Task")
