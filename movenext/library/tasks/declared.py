"""The two task types, whose members several modules declare."""

from movenext.library.declaration import extend
from movenext.semantics import core

task = extend(core.TASK, "IDisposable")
task_of = extend(core.TASK_OF, "Task")
