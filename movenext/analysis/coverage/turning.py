"""The settings that turn a run's guesses round."""

from collections.abc import Callable, Container

from movenext.analysis.observation import Observation
from movenext.semantics.guesses import LATER, WHILE_BINDING, Setting
from movenext.trace.events import Guessed

AT_ANY_TIME = (*LATER, "at-once")
NEAREST = 4
"""How many of a run's last guesses are turned, where the shape of the code does not show which one matters."""


def can_turn(guess: Guessed) -> bool:
    return not guess.is_given and guess.turn not in (guess.option, "", "endless") and guess.topic not in WHILE_BINDING


def last_turnable(seen: Observation, is_wanted: Callable[[Guessed], bool]) -> list[Guessed]:
    """The first wanted guess at each site that can be turned, beginning with the site that was met last."""
    return [*{each.key: each for each in reversed(seen.guesses) if can_turn(each) and is_wanted(each)}.values()]


def opposite_of(guess: Guessed, occurrence: int = 0) -> Setting:
    """Turns the guess every time that its site is reached, or only at that `occurrence`."""
    return Setting(guess.span.start, guess.turn, occurrence)


def uncalled(seen: Observation, moments: Container[str]) -> list[Setting]:
    """Leaves uncalled the callbacks that come at those moments, which the application may rule out."""
    sites = (each.span.start for each in seen.guesses if each.option in moments and can_turn(each))
    return [Setting(start, "uncalled") for start in dict.fromkeys(sites)]


def changed_fields(seen: Observation) -> list[Setting]:
    return [opposite_of(each) for each in seen.guesses if each.option == "initial" and can_turn(each)]
