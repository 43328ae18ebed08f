"""Modeled types that are treated as undeclared where the outside drives them, as the network does `HttpClient`."""

from movenext import syntax
from movenext.library import io
from movenext.semantics.standins import words
from movenext.syntax.naming import called_name

_HTTP = frozenset(
    name
    for file, names in io.TYPES.items()
    if file.startswith("http_") and file.endswith(".cs")
    for name in names.split()
)
_APP_DOMAIN = words("AppDomain UnhandledExceptionEventArgs UnhandledExceptionEventHandler")
CANDIDATES = _HTTP | _APP_DOMAIN

_HANDLERS = words("HttpMessageHandler DelegatingHandler HttpClientHandler")
_SIGNALS = words("Cancel CancelAsync Set SetResult TrySetResult Release")


def types_kept_as_stand_ins(unit: syntax.CompilationUnit) -> frozenset[str]:
    nodes = list(syntax.walk(unit))
    names = {node.name for node in nodes if isinstance(node, syntax.NamedType | syntax.MemberAccess)}
    bases = (base for node in nodes if isinstance(node, syntax.TypeDeclaration) for base in node.bases)
    has_handler = any(isinstance(base, syntax.NamedType) and base.name in _HANDLERS for base in bases)
    # Every request of such a client reaches the network, so modeling it would only cost time.
    is_on_the_network = "HttpClient" in names and not has_handler
    # No run is stopped from outside, as a service is whose `ProcessExit` handler ends its wait.
    calls = (called_name(node) for node in nodes if isinstance(node, syntax.Invocation))
    waits_to_be_stopped = "ProcessExit" in names and not _SIGNALS.isdisjoint(calls)
    return (_HTTP if is_on_the_network else frozenset()) | (_APP_DOMAIN if waits_to_be_stopped else frozenset())
