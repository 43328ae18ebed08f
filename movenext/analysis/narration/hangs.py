"""A hang, told from its wait-for graph."""

from movenext.analysis.observation import Observation
from movenext.analysis.outline import LOOPS
from movenext.analysis.report import Step
from movenext.analysis.wording import capital, duration, listed
from movenext.trace import events
from movenext.trace.subjects import Stack, Subject
from movenext.trace.waits import WaitGraph, WaitNode

_RESOURCES = ("lock", "semaphore", "type")
QUEUES = ("channel", "collection")
_FRAMES_SHOWN = 4
_STEPS_SHOWN = 8


def cycle_of(graph: WaitGraph) -> list[WaitNode]:
    """From a blocked thread, if there is one in it."""
    nodes = [graph.nodes[index] for index in graph.cycle]
    first = next((index for index, node in enumerate(nodes) if is_blocked(node)), None)
    if first is None:
        first = next((index for index, node in enumerate(nodes) if node.subject.kind == "call"), 0)
    return nodes[first:] + nodes[:first]


def path_to(graph: WaitGraph, target: int) -> list[WaitNode]:
    """The shortest way from something that keeps the run alive."""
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
    return node.subject.kind == "thread" and node.state.startswith("is blocked")


def is_stuck_code(node: WaitNode) -> bool:
    return is_blocked(node) or (node.subject.kind == "call" and node.state.startswith(("is suspended", "is ready")))


def tell_waits(seen: Observation, nodes: list[WaitNode], is_cycle: bool = False) -> list[Step]:
    """A step for each thread and call, which names what it waits for. The tasks between them go unsaid."""
    steps: list[Step] = []
    for index, node in enumerate(nodes):
        ahead = nodes[index + 1 :] + (nodes[: index + 1] if is_cycle else [])
        if is_blocked(node):
            steps.append(Step(node.line, _blocked(seen, node, ahead)))
        elif "is queued on" in node.state and node.line:
            steps.append(Step(node.line, _queued(seen, node, ahead)))
        elif is_stuck_code(node):
            name = capital(seen.subject_name(node.subject))
            steps.append(Step(node.line, f"{name} awaits {_goal(seen, node.subject, ahead)}."))
    return steps if len(steps) <= _STEPS_SHOWN else [*steps[:3], Step(0, "..."), *steps[4 - _STEPS_SHOWN :]]


def _blocked(seen: Observation, node: WaitNode, ahead: list[WaitNode]) -> str:
    how = node.state.removeprefix("is blocked in ")
    text = f"{capital(node.subject.name)} blocks in {how}, waiting for {_goal(seen, node.subject, ahead)}."
    return f"{text} {tell_stack(seen, node.stack)}".rstrip()


def tell_stack(seen: Observation, stack: Stack) -> str:
    """Empty where the line says it all. An async method and its stub count as one frame."""
    frames = [
        f"{seen.named(frame.function)} (line {frame.line})"
        for inner, frame in zip((None, *stack), stack, strict=False)
        if not inner or inner.function != frame.function or seen.outline.calls_on(frame.line, frame.function)
    ]
    shown = frames[:_FRAMES_SHOWN] + ["..."] * (len(frames) > _FRAMES_SHOWN)
    return f"Its stack: {' <- '.join(shown)}." if frames[1:] else ""


def _goal(seen: Observation, waiter: Subject, ahead: list[WaitNode]) -> str:
    if not ahead:
        return "ever"
    target = ahead[1] if ahead[1:] and ahead[1].subject.kind in (*_RESOURCES, "channel") else ahead[0]
    name = seen.subject_name(target.subject)
    if name.startswith("the set of tasks") and seen.waits and target.waits_for:
        return listed(seen.subject_name(seen.waits.nodes[index].subject) for index in target.waits_for[:3])
    if target.subject.kind == "context":
        return f"{name} to run its callback"
    holders = [seen.waits.nodes[index].subject for index in target.waits_for] if seen.waits else []
    if target.subject.kind == "type" and holders:
        return f"{name}, which {holders[0].name} is running"
    if target.subject.kind in _RESOURCES and holders and seen.history.starts_free(target.subject):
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
    holder = next((each.subject.name for each in ahead if each.subject.kind == "thread"), "another thread")
    queue = f"{context}, which admits one thread at a time, and {holder} is still in it"
    if ahead and ahead[0].subject.kind == "pool":
        queue = "the pool's queue, and the pool may not start another thread"
    elif holder == "the UI thread":
        queue = "the UI thread's queue, which only the UI thread can run"
    call = seen.history.calls.get(node.subject.id) if node.subject.kind == "call" else None
    if call is None or not call.pauses:
        if node.subject.kind == "callback" and not node.subject.name.startswith("the "):
            return f"An await inside {node.subject.name} captured {context}. The rest of it was posted to {queue}."
        return f"{name} is waiting in {queue}."
    awaited, routed = call.pauses[-1].suspended.awaited, call.pauses[-1].routed
    rest = "The rest"
    if awaited and routed:
        rest = f"{capital(seen.subject_name(awaited))} finished at {duration(routed.time)}, and the rest"
    return f"{name} is suspended at this await, which captured {context}. {rest} of the method was posted to {queue}."


def endless_loop(seen: Observation) -> int | None:
    """The line of the loop that was going when the run was stopped."""
    nodes = filter(None, map(seen.outline.code_on, busy_lines(seen)))
    loops = (each for node in nodes for each in (node, *seen.outline.around(node)) if isinstance(each, LOOPS))
    return next(map(seen.outline.line, loops), None) if seen.run.ending.limit == "steps" else None


def busy_lines(seen: Observation) -> list[int]:
    """Where a run that was stopped had got to, likeliest first."""
    ending, calls = seen.run.ending, seen.history.calls.values()
    last = next((event.line for event in reversed(seen.run.trace) if event.line), 0)
    lines = [ending.line, *(frame.line for frame in ending.stack), last]
    lines += [call.pauses[-1].suspended.line for call in calls if call.pauses and not call.ended]
    return list(filter(None, lines))


def made_up_cause(seen: Observation) -> str | None:
    """Why the hang may be the run's own doing, and no fault: what would end it comes from outside the paste."""
    missed = (each for each in seen.history.of(events.Guessed) if each.topic == "lookup" and each.option == "missing")
    sources = [task.created for task in seen.history.tasks.values() if task.created.kind == "source"]
    for early in missed:
        if any(seen.history.is_before(early, created) for created in sources):
            return f"The replies on line {early.line} are made up, and were over before it asked for one."
    return None


def stuck_line(nodes: list[WaitNode]) -> int:
    """Of the last piece of the user's code on a path."""
    return next((node.line for node in reversed(nodes) if is_stuck_code(node) and node.line), 0)
