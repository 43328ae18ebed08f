"""What a task prints as, which is how a forgotten `await` shows: the name of .NET's own class for it."""

from movenext.library.tasks.declared import task
from movenext.runtime.tasks import COMPLETED, Task
from movenext.runtime.types import TASKS
from movenext.semantics.types import ArrayType
from movenext.values.type_names import full_name

_BOX = "System.Runtime.CompilerServices.AsyncTaskMethodBuilder`1+AsyncStateMachineBox`1"


@task.member("override string ToString()")
def class_name(self: Task) -> str:
    result = next(iter(self.result_types), None)
    held = full_name(result) if result else f"{TASKS}.VoidTaskResult"
    if self.machine_type:
        return f"{_BOX}[{held},{full_name(self.machine_type)}]"
    if self.origin == "async" or self is COMPLETED:
        return f"{TASKS}.Task`1[{held}]"
    if self.origin == "unwrap":
        return f"{TASKS}.UnwrapPromise`1[{held}]"
    if self.origin == "when-all":
        elements = f"`1[{full_name(result.element)}]" if isinstance(result, ArrayType) else ""
        return f"{TASKS}.Task+WhenAllPromise{elements}"
    if self.origin == "delay":
        return f"{TASKS}.Task+DelayPromise{'WithCancellation' * bool(self.token)}"
    return full_name(self.type)
