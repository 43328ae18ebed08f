"""Calls that need nothing from each other are awaited one after another."""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile

from msgspec import Struct

from movenext import syntax
from movenext.analysis.faults import Fault, Remedy
from movenext.analysis.fixes.editing import Editor, rewriting
from movenext.analysis.history import Pause
from movenext.analysis.observation import Observation
from movenext.analysis.outline import LOOPS, Function, Outline
from movenext.analysis.report import Step
from movenext.analysis.wording import duration, modeled, on_lines
from movenext.binding.entries.choice import IS_A_TEST
from movenext.library.standins.roles import DATABASE, SQL, may_share_a_connection
from movenext.syntax.naming import called_name, last_name, names_in, without_configure_await

_ORDER_MATTERS = (
    *("Create", "Add", "Insert", "Update", "Delete", "Remove", "Save", "Write", "Send", "Post", "Put", "Patch", "Set"),
    *("Open", "Connect", "Begin", "Start", "Acquire", "Reserve", "Lock", "Login", "Log", "Sign", "Auth", "Register"),
    *("Validate", "Verify", "Ensure", "Try", "Charge", "Pay", "Commit", "Execute", "Upload", "Publish", "Move", "Next"),
    *("Receive", "ReadLine", "Show", "Display", "Prompt", "Wait", "When", "Init", "Refresh", "Submit", "Dequeue"),
    *("Take", "Request", "Invoke", "Ask", "Confirm", "Pick", "Check", "Import", "Accept", "Cancel", "Close", "Stop"),
)
"""How the names begin of calls that change something, or that consume their input in order."""
_ONE_AT_A_TIME = ("dbcontext", "connection", "stream")
_QUERIES = (DATABASE.operations | SQL.operations) - {"Load", "Find"}
_PLAIN_STATEMENTS = (syntax.LocalDeclaration, syntax.ExpressionStatement, syntax.Return)
_ALWAYS_EVALUATE = (
    syntax.Declarator,
    syntax.Assignment,
    syntax.Initializer,
    syntax.ObjectCreation,
    syntax.AnonymousMember,
    syntax.AnonymousObject,
    syntax.Argument,
    syntax.Invocation,
    syntax.Tuple,
    syntax.Binary,
)


class _Fetch(Struct):
    """`var name = await call;`, or with no name an await inside a larger expression."""

    statement: syntax.Statement
    name: str
    awaited: syntax.Await
    call: syntax.Invocation
    pause: Pause


def detect(seen: Observation) -> Iterator[Fault]:
    if seen.entry.reason == IS_A_TEST:
        return
    pauses = {pause.suspended.span: pause for call in seen.history.calls.values() for pause in call.pauses}
    rows: list[list[_Fetch]] = []
    for awaited in seen.outline.all(syntax.Await):
        fetch = _as_fetch(seen, awaited, pauses[awaited.span]) if awaited.span in pauses else None
        if fetch and rows and _can_join(seen.outline, rows[-1], fetch):
            rows[-1].append(fetch)
        elif fetch:
            rows.append([fetch])
    for row in rows:
        remedy = _start_together(seen.outline, row) if len(row) > 1 and seen.run.outcome == "completed" else None
        after = seen.edited(remedy.edits) if remedy else None
        if after and after.run.outcome == "completed" and sorted(after.run.stdout) == sorted(seen.run.stdout):
            if (saved := seen.finished_at - after.finished_at) > 0:
                yield _fault(seen, row, remedy, saved)


def _took(pause: Pause) -> int:
    return pause.resumed.time - pause.suspended.time if pause.resumed else 0


def _as_fetch(seen: Observation, awaited: syntax.Await, pause: Pause) -> _Fetch | None:
    outline = seen.outline
    call, parent, statement = (
        without_configure_await(awaited.operand),
        outline.parent(awaited),
        outline.statement_of(awaited),
    )
    if not isinstance(call, syntax.Invocation) or not isinstance(statement, _PLAIN_STATEMENTS):
        return None
    if any(isinstance(each, syntax.Await) for each in syntax.walk(call)):
        return None
    if isinstance(statement, syntax.LocalDeclaration) and statement.modifiers:
        return None
    inside = takewhile(lambda each: each is not statement, outline.around(awaited))
    if any(
        not isinstance(each, _ALWAYS_EVALUATE)
        or (isinstance(each, syntax.Binary) and each.operator in ("&&", "||", "??"))
        for each in inside
    ):
        return None
    name = ""
    if isinstance(parent, syntax.Declarator):
        name = parent.name
    elif isinstance(parent, syntax.Assignment) and parent.operator == "=" and outline.parent(parent) is statement:
        name = "" if last_name(parent.target) == "_" else last_name(parent.target)
    if any(isinstance(each, LOOPS) for each in outline.around(statement)) or called_name(call).startswith(
        _ORDER_MATTERS
    ):
        return None
    is_free = (
        _took(pause)
        and _shares_nothing(seen, pause)
        and not any(map(partial(_changes_state, outline), _reached(outline, call)))
    )
    return _Fetch(statement, name, awaited, call, pause) if is_free else None


def _shares_nothing(seen: Observation, pause: Pause) -> bool:
    task = seen.history.task_of(pause.suspended.awaited)
    under = list(seen.history.underlying(task)) if task else []
    ids = {each.created.task.id for each in under}
    for use in seen.operations:
        receiver, _, name = use.path.rpartition(".")
        is_shared = use.role in _ONE_AT_A_TIME or may_share_a_connection(receiver)
        # Whatever it is called on, a query with Entity Framework's name runs on some DbContext.
        is_shared |= name.removesuffix("Async") in _QUERIES
        if use.task in ids and (is_shared or name.startswith(_ORDER_MATTERS)):
            return False
    return any(each.created.kind in ("io", "delay", "delegate") for each in under)


def _reached(outline: Outline, call: syntax.Invocation) -> list[Function]:
    """The user's own methods that the call leads to."""
    return outline.with_callees(filter(None, [outline.function_called(call)]))


def _changes_state(outline: Outline, function: Function) -> bool:
    """Whether it assigns anything but its locals."""
    own = {each.name for each in function.own(syntax.Declarator)}
    targets = [
        each.target
        for each in function.own(syntax.Assignment)
        if not isinstance(outline.parent(each), syntax.Initializer)
    ]
    steps = (each for each in function.nodes if isinstance(each, syntax.Unary | syntax.Postfix))
    targets += [each.operand for each in steps if each.operator in ("++", "--")]
    return any(not names_in(target) & own for target in targets)


def _can_join(outline: Outline, row: list[_Fetch], fetch: _Fetch) -> bool:
    """It is in the same statement as the one before, or in the next but for logging."""
    previous, siblings = row[-1], outline.siblings(fetch.statement)
    if previous.statement not in siblings:
        return False
    if previous.statement is not fetch.statement:
        between = siblings[siblings.index(previous.statement) + 1 : siblings.index(fetch.statement)]
        if not (previous.name and fetch.name and all(map(_only_logs, between))):
            return False
    used = {last_name(each) for each in syntax.walk(fetch.call)}
    # A result that goes into a field reaches the methods that read that field.
    fields = {each.name for each in row if isinstance(outline.parent(each.awaited), syntax.Assignment)}
    used |= fields & {last_name(node) for each in _reached(outline, fetch.call) for node in syntax.walk(each.node)}
    return not any(each.name in used - {""} or outline.text(each.call) == outline.text(fetch.call) for each in row)


def _only_logs(statement: syntax.Statement) -> bool:
    is_call = isinstance(statement, syntax.ExpressionStatement) and called_name(statement.expression).startswith(
        ("Log", "WriteLine")
    )
    return is_call and not any(isinstance(each, syntax.Await) for each in syntax.walk(statement))


def _fault(seen: Observation, row: list[_Fetch], remedy: Remedy | None, saved: int) -> Fault:
    outline = seen.outline
    lines, total = [outline.line(each.awaited) for each in row], sum(_took(each.pause) for each in row)
    steps = [Step(lines[0], f"{outline.brief(row[0].call)} takes {duration(_took(row[0].pause))}.")]
    for line, fetch in zip(lines[1:], row[1:], strict=True):
        steps.append(
            Step(
                line,
                f"{outline.brief(fetch.call)} uses no earlier result, "
                f"but starts only at {duration(fetch.pause.suspended.time)}.",
            )
        )
    together = max(total - saved, *(_took(each.pause) for each in row))
    message = f"The awaits {on_lines(lines)} take {duration(total)} in sequence, and {modeled(together)} together."
    return Fault(lines[0], message, steps, lambda: [remedy])


@rewriting
def _start_together(editor: Editor, row: list[_Fetch]) -> Remedy:
    outline = editor.outline
    names: list[str] = []
    for each in row:
        stem = each.name.lstrip("_") or called_name(each.call).removesuffix("Async").removeprefix("Get") or "result"
        name = editor.fresh_name(f"{stem[0].lower()}{stem[1:]}Task")
        names.append(f"{name}{len(names) + 1}" if name in names else name)
    starts = [f"var {name} = {outline.text(each.call)};" for name, each in zip(names, row, strict=True)]
    configured = outline.text(row[0].awaited.operand).removeprefix(outline.text(row[0].call))
    editor.insert_above(row[0].statement, *starts, f"await Task.WhenAll({', '.join(names)}){configured};")
    for name, each in zip(names, row, strict=True):
        editor.replace(each.call, name)
    return editor.remedy(
        "start the calls together, and await Task.WhenAll",
        "This is right only if the calls share no DbContext or connection.",
    )
