"""A hang, told from its wait-for graph."""

from collections.abc import Iterator
from itertools import islice

from movenext import syntax
from movenext.analysis.observation import Observation
from movenext.analysis.outline import LOOPS
from movenext.analysis.report import Step
from movenext.analysis.wording import capital, duration, listed
from movenext.source.text import Span
from movenext.trace import events
from movenext.trace.subjects import Stack, Subject
from movenext.trace.waits import WaitGraph, WaitNode

_RESOURCES = ("lock", "semaphore", "type")
_FRAMES_SHOWN = 4
_STEPS_SHOWN = 8


def cycle_of(graph: WaitGraph) -> list[WaitNode]:
    """The graph's cycle, starting from a blocked thread if it has one."""
    nodes = [graph.nodes[index] for index in graph.cycle]
    first = next((index for index, node in enumerate(nodes) if is_blocked(node)), None)
    if first is None:
        first = next((index for index, node in enumerate(nodes) if node.subject.kind == "call"), 0)
    return nodes[first:] + nodes[:first]


def path_to(graph: WaitGraph, target: int) -> list[WaitNode]:
    """The shortest path to `target` from something that keeps the run alive."""
    came_from: dict[int, int | None] = dict.fromkeys(graph.roots)
    pending = list(graph.roots)
    for index in pending:
        following = [each for each in graph.nodes[index].waits_for if each not in came_from]
        came_from.update(dict.fromkeys(following, index))
        pending += following
    path = []
    at: int | None = target
    while at is not None:
        path.append(graph.nodes[at])
        at = came_from.get(at)
    return path[::-1]


def is_blocked(node: WaitNode) -> bool:
    return node.stall == "blocked"


def path_to_a_dead_end(graph: WaitGraph) -> list[WaitNode]:
    """The path to the first thing that nobody will signal, or just the first root if there is none."""
    return path_to(graph, (*graph.dead_ends, *graph.roots)[0])


def is_stuck_code(node: WaitNode) -> bool:
    return is_blocked(node) or (node.subject.kind == "call" and node.stall in ("suspended", "queued"))


def tell_waits(seen: Observation, nodes: list[WaitNode], is_cycle: bool = False) -> list[Step]:
    """A step for each thread and call, which names what it waits for. The tasks between them go unsaid."""
    steps: list[Step] = []
    for index, node in enumerate(nodes):
        ahead = nodes[index + 1 :] + (nodes[: index + 1] if is_cycle else [])
        if is_blocked(node):
            steps.append(seen.step(node, _blocked(seen, node, ahead)))
        elif node.stall == "queued" and node.line:
            steps.append(seen.step(node, _queued(seen, node, ahead)))
        elif is_stuck_code(node):
            name = capital(seen.subject_name(node.subject))
            steps.append(seen.step(node, f"{name} awaits {_goal(seen, node.subject, ahead)}."))
    return steps if len(steps) <= _STEPS_SHOWN else [*steps[:3], Step(0, "..."), *steps[4 - _STEPS_SHOWN :]]


def _blocked(seen: Observation, node: WaitNode, ahead: list[WaitNode]) -> str:
    hold = seen.history.holding.get(node.subject.id)
    how = f"blocks in {hold.how}" if hold else node.state
    text = f"{capital(node.subject.name)} {how}, waiting for {_goal(seen, node.subject, ahead)}."
    return f"{text} {tell_stack(seen, node.stack)}".rstrip()


def tell_stack(seen: Observation, stack: Stack) -> str:
    """The stack in words, or empty if the line says it all. An async method and its stub count as one frame."""
    placed = [(seen.outline.function_at(frame.span), frame) for frame in stack]
    frames = [
        f"{function.full_name} (line {frame.line})"
        for (inner, _), (function, frame) in zip([(None, None), *placed], placed, strict=False)
        if function is not inner or seen.outline.call_at(frame.span)
    ]
    shown = frames[:_FRAMES_SHOWN] + ["..."] * (len(frames) > _FRAMES_SHOWN)
    return f"Its stack: {' <- '.join(shown)}." if frames[1:] else ""


def _goal(seen: Observation, waiter: Subject, ahead: list[WaitNode]) -> str:
    if not ahead:
        return "ever"
    target = ahead[1] if ahead[1:] and ahead[1].subject.kind in (*_RESOURCES, "channel") else ahead[0]
    name = seen.subject_name(target.subject)
    is_set = seen.outline.is_call(seen.outline.at(target.span), "Task.WaitAll", "Task.WaitAny")
    if is_set and target.subject.kind == "task" and seen.waits and target.waits_for:
        return listed(seen.subject_name(seen.waits.nodes[index].subject) for index in target.waits_for[:3])
    if target.subject.kind == "context":
        return f"{name} to run its callback"
    holders = [seen.waits.nodes[index].subject for index in target.waits_for] if seen.waits else []
    if target.subject.kind == "type" and holders:
        return f"{name}, which {holders[0].name} is running"
    if target.subject.kind in _RESOURCES and holders and target.subject in seen.history.taken_first:
        taken = {each.holder: each.line for each in seen.history.of(events.Acquired) if each.resource == target.subject}
        held = (f"{_holder(seen, each, waiter)} took on line {taken.get(each, target.line)}" for each in holders[:3])
        return f"{name}, which {listed(held)}"
    return name


def _holder(seen: Observation, holder: Subject, waiter: Subject) -> str:
    name = seen.subject_name(holder)
    return f"another call of {name}" if holder != waiter and name == seen.subject_name(waiter) else name


def _queued(seen: Observation, node: WaitNode, ahead: list[WaitNode]) -> str:
    name = capital(seen.subject_name(node.subject))
    context = ahead[0].subject.name if ahead else "its context"
    thread = next((each.subject for each in ahead if each.subject.kind == "thread"), None)
    holder = thread.name if thread else "another thread"
    queue = f"{context}, which admits one thread at a time, and {holder} is still in it"
    if ahead and ahead[0].subject.kind == "pool":
        queue = "the pool's queue, and the pool may not start another thread"
    elif thread and seen.history.role_of(thread.id) == "ui":
        queue = "the UI thread's queue, which only the UI thread can run"
    call = seen.history.call_of(node.subject)
    if call is None or not call.pauses:
        if node.subject.kind == "callback" and any(
            node.subject in each.inputs for each in seen.history.of(events.TaskCreated)
        ):
            return f"An await inside {node.subject.name} captured {context}. The rest of it was posted to {queue}."
        return f"{name} is waiting in {queue}."
    awaited, routed = call.pauses[-1].suspended.awaited, call.pauses[-1].routed
    rest = "The rest"
    if awaited and routed:
        rest = f"{capital(seen.subject_name(awaited))} finished at {duration(routed.time)}, and the rest"
    return f"{name} is suspended at this await, which captured {context}. {rest} of the method was posted to {queue}."


def endless_loop(seen: Observation) -> syntax.Node | None:
    """The loop that was running when the run was stopped."""
    nodes = filter(None, map(seen.outline.at, busy_sites(seen)))
    loops = (each for node in nodes for each in (node, *seen.outline.around(node)) if isinstance(each, LOOPS))
    return next(loops, None) if seen.run.ending.limit == "steps" else None


def busy_sites(seen: Observation) -> Iterator[Span]:
    """Where a run that was stopped had got to, likeliest first."""
    yield from (frame.span for frame in seen.run.ending.stack)
    yield from islice((event.span for event in reversed(seen.run.trace) if event.line), 1)
    yield from (
        call.pauses[-1].suspended.span for call in seen.history.calls.values() if call.pauses and not call.ended
    )


def made_up_cause(seen: Observation) -> str | None:
    """Why the hang may be the run's own doing, and no fault: what would end it comes from outside the paste."""
    missed = (each for each in seen.history.of(events.Guessed) if each.topic == "lookup" and each.option == "missing")
    sources = [task.created for task in seen.history.tasks.values() if task.created.kind == "source"]
    for early in missed:
        if any(seen.history.is_before(early, created) for created in sources):
            return f"The replies on line {early.line} are made up, and were over before it asked for one."
    return None


def stuck_code(nodes: list[WaitNode]) -> WaitNode | None:
    """The last piece of the user's code on a path."""
    return next((node for node in reversed(nodes) if is_stuck_code(node) and node.line), None)
