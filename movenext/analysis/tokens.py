"""Which undeclared calls are known to take a CancellationToken, and how to give them one."""

from movenext import syntax
from movenext.analysis.fixes.editing import Editor
from movenext.analysis.observation import Observation
from movenext.library.standins.roles import DATABASE, FRAMEWORK_CALLS, HTTP, SQL, STREAM
from movenext.semantics.hierarchy import library_name
from movenext.syntax.naming import called_name, last_name, receiver_of
from movenext.trace import events

_FROM_BEFORE_TOKENS = ("Download", "Upload", "GetResponse")
"""WebClient and WebRequest."""


def is_known_to_take_a_token(seen: Observation, call: syntax.Invocation) -> bool:
    """It is .NET's own I/O. For a blocking call, this is asked of its async form."""
    name, role = called_name(call).removesuffix("Async"), role_of_call(seen, call)
    if role == SQL.name:
        # Those that take the SQL as an argument are Dapper's, which want a CommandDefinition.
        return not call.arguments
    if role == STREAM.name and "writer" in last_name(receiver_of(call) or call).lower():
        return False
    if f"{name}Async" in FRAMEWORK_CALLS:
        return not name.startswith(_FROM_BEFORE_TOKENS)
    return role in (DATABASE.name, STREAM.name) or (role == HTTP.name and name in HTTP.operations)


def role_of_call(seen: Observation, call: syntax.Invocation) -> str:
    line = seen.outline.line(call)
    uses = (each for each in seen.history.of(events.StandInUsed) if each.line == line and each.duration)
    return next((each.role for each in uses if each.path.rpartition(".")[2] == called_name(call)), "")


def add_token(editor: Editor, seen: Observation, call: syntax.Invocation, token: str) -> None:
    if called_name(call) in ("Find", "FindAsync") and call.arguments and role_of_call(seen, call) == DATABASE.name:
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
