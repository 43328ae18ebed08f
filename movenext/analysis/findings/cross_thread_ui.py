"""A control or a component is used from a thread that does not own it."""

import re
from collections.abc import Iterator
from functools import partial

from movenext import syntax
from movenext.analysis.faults import Fault, Remedy
from movenext.analysis.fixes.editing import Editor, rewriting
from movenext.analysis.history import Pause
from movenext.analysis.narration.exceptions import ends_with, tell_exception, throws_on
from movenext.analysis.observation import Observation
from movenext.analysis.outline import LOOPS, Function, Outline, contains
from movenext.analysis.report import Step
from movenext.analysis.wording import capital, listed
from movenext.library.standins.roles import CONTROL, inherits, role_of
from movenext.syntax.naming import called_name, last_name, without_configure_await
from movenext.trace import events

_WAYS_TO_THE_UI = {
    "MainThread.BeginInvokeOnMainThread": r"ContentPage|ContentView|MainThread|Maui|Xamarin|OnAppearing|Clicked\(",
    "RunOnUiThread": r": \w*Activity\b",
    "DispatcherQueue.TryEnqueue": r"DispatcherQueue|Microsoft\.UI",
    "Dispatcher.Invoke": r"RoutedEventArgs|: Window|Dispatcher",
}
"""Each framework's own, by what gives it away. WinForms has `Invoke`."""


def detect(seen: Observation) -> Iterator[Fault]:
    for misuse in seen.history.misuses("cross-thread"):
        line, thread = misuse.line, seen.history.thread_name(misuse.thread)
        owner = "the UI thread" if seen.run.host == "ui" else "the renderer's context"
        pause = _left_at(seen, misuse)
        steps = [_how_it_got_there(seen, misuse, pause, owner)]
        steps.append(Step(line, f"{misuse.what} is used on {thread}. Only {owner} may use it, so it throws."))
        is_fatal = ends_with(seen, line, "InvalidOperationException")
        steps += tell_exception(seen, with_throw=False)[-1:] * is_fatal
        if any(each.name == "Elapsed" for each in seen.outline.all(syntax.MemberAccess)) and not is_fatal:
            steps.append(Step(0, "System.Timers.Timer swallows what an Elapsed handler throws, so no error shows."))
        if "CheckForIllegalCrossThreadCalls" in seen.outline.source.text:
            steps.append(Step(0, "Turning CheckForIllegalCrossThreadCalls off hides the exception, but not the race."))
        message = f"{throws_on(line, is_fatal)}: {misuse.what} is used off {owner}."
        advice = "Touch the UI after awaiting the work, or report through IProgress<T>."
        yield Fault(line, message, steps, partial(_remedies, seen, misuse, pause), advice, is_fatal)


def _left_at(seen: Observation, misuse: events.Misused) -> Pause | None:
    """The ConfigureAwait(false) at which this call, or one that led to it, left the UI."""
    pauses = (pause for call in seen.history.callers(misuse) for pause in call.pauses)
    left = [pause for pause in pauses if pause.opted_out and seen.history.is_before(pause.resumed, misuse)]
    return min(left, key=lambda pause: seen.history.position(pause.resumed), default=None)


def _how_it_got_there(seen: Observation, misuse: events.Misused, pause: Pause | None, owner: str) -> Step:
    if pause and pause.resumed:
        name, thread = (
            seen.call_name(seen.history.calls[pause.suspended.call]),
            seen.history.thread_name(pause.resumed.thread),
        )
        return Step(pause.suspended.line, f"ConfigureAwait(false) lets {name} resume on {thread} instead of {owner}.")
    taken = [
        each
        for each in seen.history.of(events.Taken)
        if each.thread == misuse.thread and seen.history.is_before(each, misuse)
    ]
    delegate = next((call.within for call in seen.history.callers(misuse) if call.within), None)
    if delegate or (taken and taken[-1].work.kind == "task"):
        line, name = (delegate.line, delegate.created.task.name) if delegate else (taken[-1].line, taken[-1].work.name)
        return Step(line, f"{name} runs its delegate on the pool, not on {owner}.")
    if taken and taken[-1].work.name.startswith("the timer"):
        return Step(taken[-1].line, f"A timer calls back on the pool, not on {owner}.")
    if taken:
        return Step(taken[-1].line, f"{capital(seen.subject_name(taken[-1].work))} runs on the pool, not on {owner}.")
    return Step(seen.history.threads[misuse.thread].line, "This starts a thread of its own.")


def _remedies(seen: Observation, misuse: events.Misused, pause: Pause | None) -> Iterator[Remedy | None]:
    if pause:
        yield _stay_on_the_context(seen.outline, seen.function_of(seen.history.calls[pause.suspended.call]))
    else:
        yield _continue_on_the_ui(seen.outline, misuse) or _marshal(seen.outline, misuse, seen.run.host == "blazor")


def _function_of(outline: Outline, misuse: events.Misused) -> Function:
    """A line may hold a lambda as well as the code around it."""
    member = misuse.what.rpartition(".")[2]
    uses = [each for each in outline.on_line(misuse.line, syntax.Expression) if last_name(each) == member]
    return outline.function_of(uses[-1]) if uses else outline.function_on(misuse.line)


@rewriting
def _stay_on_the_context(editor: Editor, function: Function) -> Remedy:
    for node in function.own(syntax.Await):
        task = without_configure_await(node.operand)
        if task is not node.operand:
            editor.splice(task.span.end, node.operand.span.end)
    return editor.remedy(f"remove ConfigureAwait(false) from {function.name}")


@rewriting
def _continue_on_the_ui(editor: Editor, misuse: events.Misused) -> Remedy:
    call = editor.outline.receiving_call(_function_of(editor.outline, misuse).node)
    if call and called_name(call) == "ContinueWith" and len(call.arguments) == 1:
        editor.add_argument(call, "TaskScheduler.FromCurrentSynchronizationContext()")
    return editor.remedy("have ContinueWith run on the UI's scheduler")


def _read_first(editor: Editor, function: Function, controls: set[str]) -> list[syntax.MemberAccess]:
    """Moves reads out of the work. To hand their statements to the UI would take the work back there too."""
    outline = editor.outline
    call = outline.receiving_call(function.node)
    statement = call and outline.statement_of(call)
    if not statement or not outline.siblings(statement) or called_name(call) not in ("Run", "StartNew", "Thread"):
        return []
    uses = [each for each in function.own(syntax.MemberAccess) if outline.text(each.receiver) in controls]
    changed = {outline.text(each) for each in uses if not _only_reads(outline, each)}
    reads = [each for each in uses if outline.text(each) not in changed]
    names: dict[str, str] = {}
    for read in reads:
        if (text := outline.text(read)) not in names:
            is_alone = all(each.name != read.name or outline.text(each) == text for each in reads)
            name = read.name if is_alone and read.name != "Checked" else text.replace(".", "").lstrip("_")
            names[text] = editor.fresh_name(name[0].lower() + name[1:])
            editor.insert_above(statement, f"var {names[text]} = {text};")
        editor.replace(read, names[text])
    return reads


def _only_reads(outline: Outline, use: syntax.MemberAccess) -> bool:
    """A value that is polled has to be read anew each time."""
    parent = outline.parent(use)
    if isinstance(parent, syntax.Assignment | syntax.Invocation) and parent.target is use:
        return False
    around = list(outline.around(use))
    tests = (each.condition for each in around if isinstance(each, syntax.If))
    is_tested = any(contains(each.span, use.span) for each in tests)
    is_polled = any(isinstance(each, LOOPS if is_tested else (syntax.While, syntax.DoWhile)) for each in around)
    return not (is_polled or isinstance(parent, syntax.Postfix) or inherits(CONTROL, use.name))


@rewriting
def _marshal(editor: Editor, misuse: events.Misused, is_blazor: bool) -> Remedy:
    """Each use that the function makes of a control."""
    outline = editor.outline
    function = _function_of(outline, misuse)
    controls = {each.name for each in function.own(syntax.Name) if role_of(None, each.name) is CONTROL}
    controls.add(misuse.what.removeprefix("this.").partition(".")[0])
    moved = _read_first(editor, function, controls)
    ways = (way for way, signs in _WAYS_TO_THE_UI.items() if re.search(signs, outline.source.text))
    invoke = "InvokeAsync" if is_blazor else next(ways, "Invoke")
    start = ("await " if function.is_async else "_ = ") * is_blazor + invoke
    titles = [f"read {listed(map(outline.text, moved))} before the work starts"] if moved else []
    uses = [each.expression for each in function.own(syntax.ExpressionStatement)]
    if isinstance(function.node, syntax.Lambda) and isinstance(function.node.body, syntax.Expression):
        uses.append(function.node.body)
    work = []
    for use in uses:
        nodes = list(syntax.walk(use))
        names = (each for each in nodes if isinstance(each, syntax.Name | syntax.MemberAccess))
        touches = any(each.name in controls and outline.parent(each) not in moved for each in names)
        if touches and not any(isinstance(each, syntax.Await) for each in nodes):
            editor.before(use, f"{start}(() => ")
            editor.after(use, ")")
            titles.append(f"hand {'the rest' if moved else 'that statement'} to the UI with {invoke}")
            work += [
                each.target.name
                for each in nodes[1:]
                if isinstance(each, syntax.Invocation) and isinstance(each.target, syntax.Name)
            ]
    caveat = f"{listed(work)} now runs on the UI too. If that is slow, put its result in a local first." if work else ""
    return editor.remedy(", and ".join(dict.fromkeys(titles)), caveat)
