"""At every step of every example, the lit source line, the lit lowered line and the sentence tell of one thing."""

import re

import pytest

from movenext import examples
from movenext.pipeline import Snippet
from movenext.views.stepper import Stepper

# What a sentence says, then what the source line and the lowered line must hold. `\1` is from the sentence.
AGREEMENTS = [
    (r"The timer of (Task\.Delay)\(", r"\1", r"\1"),
    (r"takes the timer of (Task\.Delay)\(", r"\1", r"\1"),
    (r"The I/O of [\w.]*?(\w+Async)", r"\1", r"\1"),
    (r"suspends in state", "await", "AwaitUnsafeOnCompleted"),
    (r"is about to suspend", "await", "AwaitUnsafeOnCompleted"),
    (r"resumes from state \d", "await", "state = -1"),
    (r"resumes from state -", "yield return", "state = -1"),
    (r"yields an item", "yield return", "state = -"),
    (r"blocks in (\.Result|\.Wait|Thread\.Sleep|lock)", r"\1", r"\1"),
    (r' prints "', "Console.Write", "Console.Write"),
]


@pytest.mark.parametrize("name", examples.names())
def test_the_lit_lines_and_the_sentence_agree(name):
    stepper = Stepper(Snippet(examples.example(name).source))
    for seen in map(stepper.at, range(stepper.navigation.end + 1)):
        source = stepper.source[seen.line - 1] if seen.line else ""
        lowered = stepper.lowered[seen.lowered_line - 1] if seen.lowered_line else ""
        assert (stepper.snippet.printed.source_map.source_line(seen.lowered_line) or 0) == seen.line, seen.sentence
        if seen.kind == "statement":
            assert lowered.strip().startswith(seen.sentence.partition("about to run: ")[2].removesuffix("...").strip())
            assert lowered
            continue
        for said, in_source, in_lowered in AGREEMENTS:
            if match := re.search(said, seen.sentence):
                assert match.expand(in_source) in source and match.expand(in_lowered) in lowered, seen.sentence
