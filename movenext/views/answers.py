"""The wording of an answer that several views share."""

from collections.abc import Iterator

from movenext.analysis.report import Coverage, Explanation, PassedOver

_MOST_GAPS = 5


def covered(coverage: Coverage) -> str:
    return f"Ran {coverage.reached} of {coverage.total} awaits and waits" if coverage.total else ""


def why_passed_over(fault: PassedOver) -> str:
    return f"{fault.message} But {fault.reason}."


def answer_in_brief(explanation: Explanation) -> Iterator[str]:
    yield explanation.verdict.headline
    if explanation.coverage.total:
        yield f"{covered(explanation.coverage)}."
    for gap in explanation.coverage.unreached[:_MOST_GAPS]:
        yield f"Line {gap.line} was not reached, because {gap.reason}."
    for guess in explanation.guesses:
        if guess.is_needed:
            turn = f" (--assume {guess.turn} turns that round)" if guess.turn else ""
            yield f"It is guessed on line {guess.line} that {guess.text}{turn}."
