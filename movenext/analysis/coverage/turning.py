"""The settings that turn a run's guesses round."""

from movenext.analysis.observation import Observation
from movenext.semantics.guesses import WHILE_BINDING, Setting
from movenext.trace.events import Guessed


def can_turn(guess: Guessed) -> bool:
    return not guess.is_given and guess.turn not in (guess.option, "", "endless") and guess.topic not in WHILE_BINDING


def opposite_of(guess: Guessed, occurrence: int = 0) -> Setting:
    """Turns the guess every time that its site is reached, or only at that `occurrence`."""
    return Setting(guess.span.start, guess.turn, occurrence)


def changed_fields(seen: Observation) -> list[Setting]:
    return [opposite_of(each) for each in seen.guesses if each.option == "initial" and can_turn(each)]
