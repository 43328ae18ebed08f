"""The evidence of harm that several findings ask of a whole file."""

import re

from movenext import syntax
from movenext.analysis.conventions import SERVERS, is_event_handler, is_override
from movenext.analysis.history import Hold
from movenext.analysis.observation import Observation
from movenext.analysis.order import is_done_last
from movenext.analysis.outline import Function, Outline
from movenext.frameworks.adonet.connections import SQL
from movenext.frameworks.efcore.context import DATABASE
from movenext.frameworks.http.clients import HTTP, READS_OF_A_BUFFERED_REPLY
from movenext.frameworks.signatures import undeclared_bases
from movenext.frameworks.testing import is_test
from movenext.frameworks.ui.controls import BASES_OF_CONTROLS
from movenext.semantics.symbols import Method
from movenext.source.text import Span
from movenext.syntax.naming import last_name

_BASES_OF_VIEWS = tuple({*BASES_OF_CONTROLS, "Activity", "Behaviour", "Command"} - {"Application"})
_BASES_OF_VIEW_MODELS = ("ObservableObject", "ViewModel", "ViewModelBase")
_OF_DATA_BINDING = re.compile("Observable|Command$|Changed$|^SetProperty$|^Set$")
_BRIEF_SLEEP_MS = 100


def holds_tests(seen: Observation) -> bool:
    return any(map(is_test, seen.outline.program.bodies))


def is_remote(seen: Observation, call: Span) -> bool:
    """Whether the call is known to go to a web service or a database."""
    return seen.role_at(call) == HTTP.name or uses_a_database(seen, call)


def uses_a_database(seen: Observation, call: Span) -> bool:
    return seen.role_at(call) in (DATABASE.name, SQL.name)


def is_likely_brief(seen: Observation, hold: Hold) -> bool:
    """Whether it is short, or its length is only our estimate, as for a local file, a signal or an older task."""
    if seen.analysis.snippet.options.assume:
        return False
    if hold.is_on_task and (task := seen.history.task_of(hold.on)):
        maker = seen.outline.call_at(task.span)
        is_stored = maker is None or seen.outline.function_of(maker) is not seen.outline.function_at(hold.span)
        return (is_stored and hold.began.call != 0) or seen.outline.is_call(maker, *READS_OF_A_BUFFERED_REPLY)
    if hold.span in seen.slow_calls:
        return not is_remote(seen, hold.span)
    return hold.on is not None or hold.duration < _BRIEF_SLEEP_MS


def is_a_careful_bridge(seen: Observation, hold: Hold) -> bool:
    """Whether synchronous code takes care not to deadlock, by starting the work on the pool."""
    task, function = seen.history.task_of(hold.on), seen.outline.function_at(hold.span)
    return not function.is_async and task is not None and task.created.kind in ("delegate", "unwrap")


def catches_all(outline: Outline, function: Function) -> bool:
    def is_guarded(node: syntax.Await) -> bool:
        clauses = (each for statement in outline.tries_around(node) for each in statement.catches)
        return any(each.type is None or last_name(each.type) == "Exception" for each in clauses)

    return all(map(is_guarded, function.own(syntax.Await)))


def goes_on_too_early(outline: Outline, call: syntax.Invocation, callee: Function) -> bool:
    """Whether the caller goes on to use what the callee stores, or goes on with no sight of how that is declared."""
    if outline.source.file_of(call.span.start) is not outline.source.file_of(callee.node.span.start):
        return not is_done_last(outline, call)
    stores = (each for each in callee.own(syntax.Assignment) if isinstance(each.value, syntax.Await))
    uses = (use for each in stores for use in outline.mentions_of(outline.symbol_of(each.target)))
    return any(outline.function_of(each) is outline.function_of(call) and call.span < each.span for each in uses)


def is_on_a_guessed_thread(seen: Observation, hold: Hold | None = None) -> bool:
    """Whether nothing in a whole file shows that the host's own thread runs the entry, or the code that holds it."""
    outline, method = seen.outline, seen.entry.method
    if not seen.analysis.is_lenient or seen.analysis.snippet.given_options.host:
        return False
    stack = [outline.function_at(each.span) for each in hold.stack] if hold else []
    handed_out = {each.span for function in stack for each in outline.calls_receiving(function)}
    is_called_back = any(each.topic == "callback" and each.span in handed_out for each in seen.guesses)
    if is_called_back or seen.entry.is_main or seen.entry.is_fallback:
        return True
    function = outline.function_at(method.span)
    is_wired_by_a_designer = is_event_handler(outline, function) and not outline.mentions(function.node)
    if is_wired_by_a_designer or function.is_endpoint:
        return False
    if seen.framework.why_it_calls(method, outline.program.paste_of(method)):
        return False
    return seen.run.host in SERVERS or not _belongs_to_the_ui(outline, function, method)


def _belongs_to_the_ui(outline: Outline, function: Function, method: Method) -> bool:
    """A view's members do, and a view model's but for its plain synchronous methods."""
    is_plain = method.kind == "method" and not (outline.could_await(function) or is_override(function))
    bases = [name for name in undeclared_bases(method) if name == "ICommand" or not re.match("I[A-Z]", name)]
    is_a_view = any(name.endswith(_BASES_OF_VIEWS) for name in bases)
    # Servers have view models too, but theirs have no commands and notify nobody.
    used = outline.undeclared | {each.name for each in outline.all(syntax.NamedType)} - outline.type_names
    is_a_view_model = any(name.endswith(_BASES_OF_VIEW_MODELS) for name in bases)
    return is_a_view or (is_a_view_model and not is_plain and any(map(_OF_DATA_BINDING.search, used)))


def serves_a_request(seen: Observation) -> bool:
    """In a project, the host is that of the project file. A lone file has to show that a framework calls the entry."""
    is_on_a_server = seen.run.host not in ("ui", "console")
    return is_on_a_server and (bool(seen.outline.program.roots) or not is_on_a_guessed_thread(seen))


def role_held(seen: Observation, hold: Hold) -> str:
    """The role of the held thread, which is "main" where that is only whichever thread the caller has."""
    role = seen.history.role_of(hold.began.thread)
    return "main" if role == "ui" and is_on_a_guessed_thread(seen, hold) else role
