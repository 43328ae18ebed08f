"""The stepper as line commands, for scripts and screen readers."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import cast

from movenext.options import host_named
from movenext.source.diagnostics import SourceError
from movenext.views.stepper.navigation import Move, next_round
from movenext.views.stepper.stepper import Stepper
from movenext.views.stepper.wording import PANELS, findings_at, one_line, place

HELP = """\
next [BY] [N]   go forward; BY is statement, event or switch (of thread), and N is how many times
back [BY] [N]   go back in the same way
continue        go to the end
start           go to the start
line N          run to source line N
finding         go to the moment at which the next finding arose
host NAME       run it again on another host
where           say again what just happened
list            show the code around the current line
threads, queues, timers, machines, tasks, output
                show that part of the state
quit            leave
An empty line is `next`. The start of a command will do, as in `n` or `th`."""
_LINES_AROUND = 4
_LONGEST_NUMBER = 9


class _RefusedError(ValueError):
    """A command cannot be carried out, and this says why."""


class PlainStepper:
    def __init__(self, stepper: Stepper) -> None:
        self._stepper = stepper
        self._step = 0
        self.has_quit = False
        self._commands_with_words: dict[str, Callable[[Sequence[str]], str]] = {
            "next": partial(self._move, is_forward=True),
            "back": partial(self._move, is_forward=False),
            "line": self._run_to_line,
            "host": self._change_host,
        }
        self._bare_commands: dict[str, Callable[[], str]] = {
            "continue": lambda: self._go_to(self._stepper.navigation.end),
            "start": lambda: self._go_to(0),
            "finding": self._next_finding,
            "where": self._where,
            "list": self._list,
            "quit": self._quit,
            "help": lambda: HELP,
            **{name: partial(self._panel, name) for name in PANELS},
        }

    def opening(self) -> str:
        return "\n".join([*map(one_line, self._stepper.premises), self._where()])

    def every_step(self) -> Iterator[str]:
        return map(self._go_to, range(1, self._stepper.navigation.end + 1))

    def obey(self, line: str) -> str:
        word, *words = line.lower().split() or ["next"]
        try:
            name = _completed(word, [*self._commands_with_words, *self._bare_commands], "command")
            if name in self._commands_with_words:
                return self._commands_with_words[name](words)
            if words:
                raise _RefusedError(f"`{name}` takes nothing after it.")
            return self._bare_commands[name]()
        except _RefusedError as refusal:
            return one_line(str(refusal))

    # Moving

    def _go_to(self, step: int) -> str:
        self._step = step
        return self._where()

    def _move(self, words: Sequence[str], is_forward: bool) -> str:
        navigation, step = self._stepper.navigation, self._step
        move: Move = "step"
        times = 1
        for word in words:
            if word.isdecimal():
                times = _number(word)
            else:
                move = cast(Move, _completed(word, ["statement", "event", "switch"], "move"))
        if step == (navigation.end if is_forward else 0):
            raise _RefusedError("This is the end of the run." if is_forward else "This is the start of the run.")
        for _ in range(min(times, navigation.end)):
            step = navigation.after(step, move) if is_forward else navigation.before(step, move)
        return self._go_to(step)

    def _run_to_line(self, words: Sequence[str]) -> str:
        if len(words) != 1 or not words[0].isdecimal():
            raise _RefusedError("Give one line number, as in `line 4`.")
        if not (steps := self._stepper.navigation.lines.get(_number(words[0]))):
            raise _RefusedError(f"No statement that starts on line {words[0]} runs.")
        return self._go_to(next_round(steps, self._step))

    def _next_finding(self) -> str:
        if not (moments := self._stepper.moments):
            raise _RefusedError("This run has no findings.")
        return self._go_to(next_round([moment.step for moment in moments], self._step))

    def _change_host(self, words: Sequence[str]) -> str:
        try:
            self._stepper = self._stepper.on_host(host_named(" ".join(words)))
        except (ValueError, SourceError) as error:
            raise _RefusedError(f"The host is unchanged: {error}") from None
        self._step = 0
        return self.opening()

    def _quit(self) -> str:
        self.has_quit = True
        return ""

    # Viewing

    def _where(self) -> str:
        stepper = self._stepper
        seen = stepper.at(self._step)
        lines = [f"{place(seen, stepper)}. {one_line(seen.sentence)}"]
        if seen.line:
            lines.append(f"  line {seen.line}: {one_line(stepper.source[seen.line - 1]).strip()}")
        if seen.hang:
            lines.append(f"  Each waits for the next{', and the last for the first' if seen.hang.is_cycle else ''}:")
            lines += [f"    {one_line(link.clause)}" for link in seen.hang.links]
        lines += [f"  {finding}" for finding in findings_at(seen, stepper)]
        return "\n".join(lines)

    def _list(self) -> str:
        seen = self._stepper.at(self._step)
        source, lowered = _around(self._stepper.source, seen.line), _around(self._stepper.lowered, seen.lowered_line)
        return "\n".join(["Source:", *source, "Lowered:", *lowered])

    def _panel(self, name: str) -> str:
        lines = []
        for item in PANELS[name](self._stepper.at(self._step), self._stepper):
            lines.append(" ".join(filter(None, [item.name and f"{item.name}:", item.status, item.rest])))
            lines += [f"  {detail}" for detail in item.details]
        return "\n".join(map(one_line, lines)) if lines else f"No {name}."


def _completed(word: str, names: Sequence[str], kind: str) -> str:
    matches = [name for name in names if name.startswith(word)]
    if len(matches) > 1:
        raise _RefusedError(f"`{word}` could be {' or '.join(matches)}.")
    if not matches:
        raise _RefusedError(f"There is no {kind} named `{word}`. `help` lists them.")
    return matches[0]


def _number(digits: str) -> int:
    if len(digits) > _LONGEST_NUMBER:
        raise _RefusedError("That number is too large.")
    return int(digits)


def _around(lines: Sequence[str], current: int) -> Iterator[str]:
    for number in range(max(1, current - _LINES_AROUND), min(len(lines), current + _LINES_AROUND) + 1):
        yield f"{'>' if number == current else ' '} {number:>4}  {one_line(lines[number - 1])}".rstrip()
