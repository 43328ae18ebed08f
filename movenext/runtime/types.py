"""The .NET types whose objects the runtime makes. `library.tasks` gives them their members."""

from movenext.semantics.symbols import TypeDefinition, TypeKind
from movenext.semantics.types import NamedType, TypeParameter

THREADING = "System.Threading"
TASKS = "System.Threading.Tasks"


def _define(namespace: str, kind: TypeKind, name: str, *parameters: str) -> TypeDefinition:
    return TypeDefinition(
        name, kind, "library", namespace=namespace, type_parameters=tuple(map(TypeParameter, parameters))
    )


CANCELLATION_REGISTRATION = _define(THREADING, "struct", "CancellationTokenRegistration").type
CANCELLATION_SOURCE = _define(THREADING, "class", "CancellationTokenSource").type
CANCELLATION_TOKEN = _define(THREADING, "struct", "CancellationToken").type
EXECUTION_CONTEXT = _define(THREADING, "class", "ExecutionContext").type
SEND_OR_POST_CALLBACK = _define(THREADING, "delegate", "SendOrPostCallback").type
SYNCHRONIZATION_CONTEXT = _define(THREADING, "class", "SynchronizationContext").type
TASK_SCHEDULER = _define(TASKS, "class", "TaskScheduler").type
VALUE_TASK = _define(TASKS, "struct", "ValueTask").type
VALUE_TASK_OF = _define(TASKS, "struct", "ValueTask", "TResult")


def subclass(base: NamedType, name: str) -> NamedType:
    """One of .NET's own subclasses, which a program meets only through `GetType`."""
    definition = TypeDefinition(name, "class", "library", namespace=base.definition.namespace, supertypes=(base,))
    return definition.type
