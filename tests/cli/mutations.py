"""Seeded mutations of the project's own C#. `python -m tests.cli.mutations FIRST LAST` tries a range of seeds."""

import random
import re
import sys
import traceback
from functools import cache
from pathlib import Path

import movenext
from movenext.views.terminal.errors import render_error
from movenext.views.terminal.explanation import render_explanation

_ROOT = Path(__file__).parents[2]
_TOKEN = re.compile(r'"[^"\n]*"|\w+|=>|[-+=!<>?&|]{2}|\s+|.')
_KEYWORDS = "async await static ref out in var void int long string object bool null default this base new return"
_INSERTS = [
    *_KEYWORDS.split(),
    *("(", ")", "{", "}", "[", "]", "<", ">", ",", ";", ".", "?", "!", "=", "-", '"', "$", "@", "#", "\\", "ğ", "😀"),
    *("break;", "continue;", "throw;", "return;", "yield break;", "yield return 1;", "await Task.Yield();", "..."),
    *(".Result", ".Wait()", ".ConfigureAwait(false)", "()", "[0]", "<int>", "?? null", "() =>", "(object)", "is null"),
]
_VALUES = [
    "null",
    "default",
    "0",
    "-1",
    "1.5",
    "int.MaxValue",
    '""',
    "true",
    "unknown",
    "new()",
    "[]",
    "(1, 2)",
    "this",
]
_LIMITS = movenext.Limits(steps=30_000, call_depth=300, threads=100, memory=100_000, events=5_000)


@cache
def _sources():
    paths = [*(_ROOT / "movenext/examples").glob("*.cs"), *(_ROOT / "tests/cases").rglob("*.cs")]
    return [path.read_text("utf-8") for path in sorted(paths)]


def _with_token_changed(text, chance):
    """Most changes put like for like, so that the text gets past the parser."""
    tokens = _TOKEN.findall(text)
    places = [index for index, token in enumerate(tokens) if not token.isspace()]
    words = [index for index in places if tokens[index][0].isalpha()] or places
    values = [index for index in places if tokens[index][0] in '"0123456789'] or places
    match chance.randrange(8):
        case 0:
            tokens[chance.choice(places)] = ""
        case 1:
            tokens.insert(chance.choice(places), f" {chance.choice(_INSERTS)} ")
        case 2 | 3:
            tokens[chance.choice(values)] = chance.choice([*_VALUES, tokens[chance.choice(words)]])
        case 4:
            tokens[chance.choice(words)] = chance.choice([*_VALUES, *_KEYWORDS.split()])
        case _:
            tokens[chance.choice(words)] = tokens[chance.choice(words)]
    return "".join(tokens)


def _with_line_changed(text, chance):
    lines = text.split("\n")
    statements = [index for index, line in enumerate(lines) if line.endswith(";")] or range(len(lines))
    here, there = chance.choice(statements), chance.choice(statements)
    match chance.randrange(5):
        case 0:
            lines[here] = ""
        case 1:
            lines.insert(here, lines[there])
        case 2:
            lines[here], lines[there] = lines[there], lines[here]
        case 3:
            lines.insert(here, chance.choice(chance.choice(_sources()).split("\n")))
        case _:
            lines = lines[: max(here, there) + 1]
    return "\n".join(lines)


def mutant(seed):
    chance = random.Random(seed)
    text = chance.choice(_sources())
    for _ in range(chance.choice((1, 1, 2, 3))):
        if text.strip():
            text = chance.choice((_with_token_changed, _with_line_changed))(text, chance)
    return text


def how_it_ends(seed):
    """The outcome, or the cause of the refusal. A fault in movenext is raised."""
    text = mutant(seed)
    try:
        movenext.lower(text, debug=seed % 2 == 1, names="roslyn" if seed % 3 else "legal", annotate=seed % 5 == 0)
        outcome = movenext.run(text, limits=_LIMITS).outcome
        render_explanation(movenext.explain(text, limits=_LIMITS))
    except movenext.SourceError as error:
        if any(diagnostic.cause == "internal" for diagnostic in error.diagnostics):
            raise
        render_error(error, "mutant.cs")
        return error.diagnostics[0].cause
    return outcome


if __name__ == "__main__":
    for seed in range(*map(int, sys.argv[1:])):
        try:
            print(seed, how_it_ends(seed), flush=True)
        except Exception as error:
            fault = error.__cause__ or error
            place = traceback.extract_tb(fault.__traceback__)[-1]
            print(seed, "FAULT", f"{place.filename}:{place.lineno}", repr(fault)[:200], flush=True)
