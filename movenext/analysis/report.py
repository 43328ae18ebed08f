"""What `explain` reports. Data only."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Any, Literal

import msgspec
from msgspec import Struct

from movenext.semantics.program import Entry
from movenext.trace.run import Outcome, Run
from movenext.trace.subjects import HostName

Answer = Literal["fault", "possible", "unknown", "clear"]


class Step(Struct, frozen=True):
    """One thing that happened, in whole sentences."""

    line: int
    """The line, or 0 if the step belongs to none."""
    text: str
    file: str | None = None


class Fix(Struct, frozen=True):
    title: str
    source: str
    """The whole snippet. For several files, those that it ran, one after another."""
    outcome: Outcome
    """How the default run of `source` ends, on the same host."""
    diff: str
    """A unified diff of the user's text: for a paste without file headers, and for files as `git apply` takes it."""
    result: str
    """What the run of `source` showed: `ran to completion`."""
    caveat: str = ""
    """What it leaves wrong, or relies on."""

    @property
    def changes(self) -> list[tuple[int, str, str]]:
        """The diff for reading: each row's line in the paste or 0, its `-`, `+` or space, and its text.

        The common margin is left off. Context, which includes lines that are only indented anew, is kept only where
        lines are added or removed outright.
        """
        rows: list[tuple[int, str, str]] = []
        for hunk in f"\n{self.diff.expandtabs(4)}".split("\n@@ -")[1:]:
            head, *lines = takewhile(_is_in_hunk, re.sub(r"(?m)^\\.*\n|\r", "", hunk).split("\n"))
            number = int(head.split()[0].partition(",")[0])
            rows += _rows(
                number, [line[1:] for line in lines if line[0] != "+"], [line[1:] for line in lines if line[0] != "-"]
            )
        margin = min((len(text) - len(text.lstrip()) for _, _, text in rows if text.strip()), default=0)
        return [(number, mark, text[margin:]) for number, mark, text in rows]


def _is_in_hunk(line: str) -> bool:
    return bool(line) and not line.startswith("--- a/")


def _rows(number: int, old: list[str], new: list[str]) -> Iterator[tuple[int, str, str]]:
    from difflib import SequenceMatcher

    # Only its indentation tells one brace from another.
    before, after = ([each if each.strip() in "{}" else each.strip() for each in lines] for lines in (old, new))
    blocks = SequenceMatcher(None, before, after).get_opcodes()
    needs_context = any(block[0] in ("insert", "delete") for block in blocks)
    for kind, start, end, new_start, new_end in blocks:
        if kind != "equal":
            yield from ((number + index, "-", old[index]) for index in range(start, end))
            yield from ((0, "+", text) for text in new[new_start:new_end])
        elif needs_context:
            kept = enumerate(new[new_start:new_end], number + start)
            yield from ((line, " ", text) for line, text in kept if text.strip())


class Guess(Struct, frozen=True):
    """Something that the paste leaves open, and how it was taken."""

    line: int
    text: str
    """A clause: "`_cache.Find` returns null"."""
    assume: str
    """What `--assume` takes to set it as it fell."""
    turn: str
    """What `--assume` takes to turn it round. Empty where leaving `assume` out does that."""
    is_needed: bool
    """Whether the answer, or a finding, depends on it."""
    entry: str = ""
    """Where the guess is that a member is called at all, what `--entry` takes."""
    file: str | None = None


class Gap(Struct, frozen=True):
    line: int
    reason: str
    """A clause to follow "because"."""
    file: str | None = None


class Coverage(Struct, frozen=True):
    """How many of the awaits and blocking waits were run."""

    reached: int
    total: int
    unreached: tuple[Gap, ...]


class Finding(Struct, frozen=True):
    id: str
    line: int
    message: str
    steps: tuple[Step, ...]
    fixes: tuple[Fix, ...] = ()
    """The fixes, best first."""
    cause: str | None = None
    """The id of an earlier finding, where both come from one mistake and that one's fix removes this too."""
    advice: str = ""
    """What to do, where no edit could be made and checked."""
    guesses: tuple[Guess, ...] = ()
    """What it needs to be true of the code that was not seen. Empty for a fault."""
    file: str | None = None


class PassedOver(Struct, frozen=True):
    """A fault that a run showed in a whole file, with no evidence of harm."""

    id: str
    line: int
    message: str
    reason: str
    """A clause to follow "but"."""
    may_be_fatal: bool
    """Whether it may be a hang or a crash, which rules out an all-clear."""
    file: str | None = None


class Verdict(Struct, frozen=True):
    headline: str
    line: int
    steps: tuple[Step, ...]
    """Why it ended as it did. For right code, the story of its awaits."""
    depends: tuple[str, ...] = ()
    """How it ends if an assumption is turned round."""


class EntryResult(Struct, frozen=True):
    name: str
    line: int
    outcome: Outcome


class Explanation(Struct, frozen=True):
    answer: Answer
    verdict: Verdict
    run: Run
    """The run that shows the answer. Where only another order of events goes wrong, the usual one."""
    shown: Run
    """The run that the verdict tells of."""
    shown_entry: Entry
    host_reason: str
    entries: tuple[EntryResult, ...]
    findings: list[Finding]
    passed_over: list[PassedOver]
    coverage: Coverage
    guesses: list[Guess]
    """The guesses that the answer and the findings depend on, and then the others of the run that is shown."""
    hosts: dict[HostName, Outcome]
    assumptions: list[str]
    notes: list[str]
    """The assumptions that the user must see: what was tidied, passed over or asked for in vain."""
    sometimes: Run | None = None
    """Where the default schedule completes, another that does not."""

    @property
    def has_fault(self) -> bool:
        return self.answer in ("fault", "possible")

    def to_json(self, trace: bool = False) -> dict[str, Any]:
        fields = msgspec.structs.asdict(self)
        del fields["shown"], fields["shown_entry"]
        fields |= {"run": self.run.to_json(trace), "sometimes": self.sometimes and self.sometimes.to_json(trace)}
        result: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(fields))
        return result

    def __repr__(self) -> str:
        return f"<Explanation: {self.verdict.headline}>"
