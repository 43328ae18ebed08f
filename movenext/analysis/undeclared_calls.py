"""What is known of a call that the code does not declare: whether it takes a token, or may run beside another."""

from movenext import syntax
from movenext.analysis.fixes.editing import Editor
from movenext.analysis.observation import Observation
from movenext.frameworks.adonet.connections import SQL
from movenext.frameworks.efcore.advice import may_share_a_connection
from movenext.frameworks.efcore.context import DATABASE
from movenext.frameworks.http.clients import HTTP
from movenext.library.standins.roles import FRAMEWORK_CALLS, STREAM
from movenext.semantics.display import display
from movenext.semantics.hierarchy import library_name
from movenext.syntax.naming import called_name, last_name, receiver_of
from movenext.trace import events

_FROM_BEFORE_TOKENS = ("Download", "Upload", "GetResponse")
"""Methods of WebClient and WebRequest, which take no token."""
_REMOTE = ("Client", "Api")
_ON_STREAMS = STREAM.operations | {"Write", "Flush"}


def is_io_of_dotnet(seen: Observation, call: syntax.Invocation) -> bool:
    """Whether the call is .NET's own I/O, which does no long work before it returns its task."""
    use = seen.slow_calls.get(call.span)
    return use is not None and (use.is_of_dotnet or use.role == HTTP.name)


def may_overlap(seen: Observation, use: events.StandInUsed) -> bool:
    """Whether nothing suggests that it must not run beside another call."""
    call = seen.outline.call_at(use.span)
    name, receiver = called_name(call).removesuffix("Async"), receiver_of(call)
    if use.role == HTTP.name:
        return name == "Get" or name not in (*HTTP.operations, "PostAsJson", "PutAsJson")
    # Whatever it is called on, a query with Entity Framework's name runs on some database context.
    if use.role or name in (DATABASE.operations | SQL.operations) - {"Load", "Find"}:
        return False
    variables = filter(seen.outline.symbol_of, syntax.walk(receiver) if receiver else ())
    if type := next(map(seen.outline.type_of, variables), None):
        # A service that is handed in may have the request's database context behind it.
        return display(type).endswith(_REMOTE)
    return not may_share_a_connection(seen.outline.brief(receiver) if receiver else "")


def is_known_to_take_a_token(seen: Observation, call: syntax.Invocation) -> bool:
    """Whether the call is .NET's own I/O. For a blocking call, this is asked of its async form."""
    name, role = called_name(call).removesuffix("Async"), seen.role_at(call.span)
    if role == SQL.name:
        # Those that take the SQL as an argument are Dapper's, which want a CommandDefinition.
        return not call.arguments
    if role == STREAM.name:
        is_a_writer = "writer" in last_name(receiver_of(call) or call).lower()
        return not is_a_writer and name in _ON_STREAMS
    if f"{name}Async" in FRAMEWORK_CALLS:
        return not name.startswith(_FROM_BEFORE_TOKENS)
    return role == DATABASE.name or (role == HTTP.name and name in HTTP.operations)


def add_token(editor: Editor, seen: Observation, call: syntax.Invocation, token: str) -> None:
    if called_name(call) in ("Find", "FindAsync") and call.arguments and seen.role_at(call.span) == DATABASE.name:
        # After loose keys, Entity Framework would take the token for one more key.
        if not isinstance(call.arguments[0].value, syntax.ArrayCreation | syntax.CollectionExpression):
            editor.before(call.arguments[0], "new object[] { ")
            editor.after(call.arguments[-1], " }")
    # Optional parameters may stand between the last argument and the token.
    method = seen.outline.callee(call) if seen.outline.function_called(call) else None
    rest = method.parameters[len(call.arguments) :] if method else ()
    named = next((each for each in rest if library_name(each.type) == "CancellationToken"), None)
    if named and (named is not rest[0] or any(each.name for each in call.arguments)):
        token = f"{named.name}: {token}"
    editor.add_argument(call, token)
