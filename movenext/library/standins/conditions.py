"""Asking about an unknown: whether it holds, how many items it has, and how long a loop goes on."""

from collections import Counter
from collections.abc import Hashable

from movenext.library.standins.assumptions import Assumptions
from movenext.library.standins.guessing import DefaultBranch, Hints, current_site, guess, is_set, recall, times_guessed
from movenext.library.standins.values import ITEMS, Answer, Question, StandInValue, current_request, surroundings
from movenext.runtime.waitable import current_thread, current_world
from movenext.semantics import core
from movenext.semantics.guesses import Topic
from movenext.semantics.standins import StandInSite
from movenext.values.objects import Value
from movenext.values.strand import Site

NULL = "null"
"""What is asked of an unknown by a test for null. Other questions are tuples, such as `("==", 200)`."""
ONLY_IF_TURNED = "only if turned"
"""Names the test of a loop that the outside is not taken to end, unless a search or the user says so."""

_ASKED_TOO_OFTEN = 24
"""After this many guesses a site gets the other answer, to end a recursion or a loop that its shape did not show."""
_ITEMS_BY_OCCURRENCE = (ITEMS,) * 4 + (1,) * 8 + (0,) * 24
"""Item counts, used cyclically. A mean under one ends a walk of an unknown tree, and over none a loop that gathers."""
_WORDS: dict[Topic, tuple[str, str]] = {"condition": ("false", "true"), "null": ("not-null", "null")}


class _Turns(Counter[Hashable]):
    """How often each loop has gone on, for each call or thread that is in it."""


def question(subject: StandInValue, asked: Hashable, name: str, holds_if: bool = True) -> StandInValue:
    """An unknown bool that the answer to `asked` will settle."""
    made = StandInValue(core.BOOL, name)
    made.question = Question(subject, asked, holds_if, name)
    return made


def is_null(value: StandInValue) -> StandInValue:
    return question(value, NULL, f"{value.name} == null")


def negation(value: StandInValue) -> StandInValue:
    subject, asked, holds_if, wording = _question_of(value)
    made = StandInValue(core.BOOL, f"!{value.name}")
    made.question = Question(subject, asked, not holds_if, wording)
    return made


def _question_of(value: StandInValue) -> Question:
    return value.question or Question(value, (), True, value.name)


def holds(
    value: StandInValue,
    site: Site,
    topic: Topic = "condition",
    default_branch: DefaultBranch | None = None,
    written: str = "",
) -> bool:
    """Guesses a test.

    A question keeps its answer, except where a loop asks it again in order to end. A guess about a comparison is told
    in the words that it is `written` in.
    """
    subject, asked, holds_if, wording = _question_of(value)
    surroundings().uses += 1
    if default_branch and default_branch.is_implied:
        return default_branch.truth
    if (known := _known(subject, asked)) and not (default_branch and default_branch.turns):
        if known.guessed_at:
            recall(topic, _WORDS[topic][known.truth == holds_if], site, known.guessed_at)
        return known.truth == holds_if
    default = _default(site, topic, default_branch) if default_branch else (asked != NULL) == holds_if
    if (
        not (default_branch and (default_branch.avoids_throw or default_branch.turns))
        and times_guessed(topic, site) >= _ASKED_TOO_OFTEN
    ):
        default = not default
    if asked == NULL and (named := current_world().state(Assumptions).named("null", subject.name, site)):
        default = (named == "null") == holds_if
    words = _WORDS[topic]

    def claim(option: str) -> str:
        truth = (option == words[True]) == holds_if
        name, is_call = subject.name.removesuffix("()"), subject.name.endswith("()")
        if asked == NULL and is_call:
            return f"`{name}` {'returns' if truth else 'does not return'} null"
        if asked == NULL:
            return f"`{name}` is {'null' if truth else 'not null'}"
        if not asked and is_call:
            return f"`{name}` returns {str(truth).lower()}"
        if written:
            return f"`{written}` is {option}"
        return f"`{wording}` is {str(truth).lower()}"

    # The search turns a loop's test to get into the loop, and not to keep it going for ever.
    can_be_turned = not (default_branch and default_branch.turns) or times_guessed(topic, site) < 2 * ITEMS
    truth = guess(topic, subject.name, words[default], words[not default], claim, site, can_be_turned) == words[True]
    subject.answers[asked] = Answer(truth == holds_if, (site.span.start, topic))
    return truth


def on_other_data(evaluated: bool, site: Site, text: str) -> bool:
    """The result of a real test. It can be turned if it comes from guesses, as a count of unknown items does."""
    if not is_set("data", text, site):
        return evaluated
    options = ("made-false", "made-true")

    def claim(option: str) -> str:
        return f"other data makes `{text}` {option.removeprefix('made-')}"

    return guess("data", text, options[evaluated], options[not evaluated], claim, site) == options[True]


def _known(subject: StandInValue, asked: Hashable) -> Answer | None:
    """The answer that earlier ones imply, if any. What equals one constant equals no other."""
    if asked in subject.answers:
        return subject.answers[asked]
    if isinstance(asked, tuple) and asked[:1] == ("==",):
        for earlier, answer in subject.answers.items():
            if answer.truth and isinstance(earlier, tuple) and earlier[:1] == ("==",):
                return Answer(False, answer.guessed_at)
    return None


def _default(site: Site, topic: Topic, default_branch: DefaultBranch) -> bool:
    return default_branch.truth == (
        not default_branch.turns or _goes_on((site.span.start, topic), default_branch.turns)
    )


def _goes_on(loop: Hashable, most: int) -> bool:
    turns, key = current_world().state(_Turns), (loop, current_thread().actor)
    turns[key] = (turns[key] + 1) % (most + 1)
    return turns[key] > 0


def items_of(collection: StandInValue) -> list[StandInValue]:
    surroundings().uses += 1
    site, name = current_site(), collection.name
    if collection.length is not None:
        return [*map(collection.item, range(collection.length))]
    usual = _ITEMS_BY_OCCURRENCE[times_guessed("items", site) % len(_ITEMS_BY_OCCURRENCE)]

    def claim(option: str) -> str:
        return f"`{name}` {'is empty' if option == '0-items' else 'has ' + option.replace('-', ' ')}"

    count = count_in(guess("items", name, f"{usual}-items", f"{0 if usual else ITEMS}-items", claim))
    collection.length = count
    return [*map(collection.item, range(count))]


class _Lengths(dict[StandInSite, int | None]):
    pass


def loop_goes_on(site: StandInSite, evaluated: Value) -> bool:
    """Guesses whether a loop goes on that only something outside the paste may ever end."""
    if not evaluated or (site.name == ONLY_IF_TURNED and not is_set("turns", "loop", current_site())):
        return bool(evaluated)
    if on_turn := current_request().on_unstoppable_turn:
        on_turn()
        return True
    lengths, usual = current_world().state(_Lengths), f"{ITEMS}-turns"

    def claim(option: str) -> str:
        ends = "nothing ends" if option == "endless" else f"after {option.replace('-', ' ')}, something ends"
        return f"{ends} the loop on line {current_site().line} from outside"

    if site not in lengths:
        options = (
            ("endless", usual)
            if site.name == ONLY_IF_TURNED or current_world().state(Hints).stops_itself
            else (usual, "endless")
        )
        option = guess("turns", "loop", *options, claim)
        lengths[site] = None if option == "endless" else count_in(option)
    most = lengths[site]
    return most is None or _goes_on(site, most)


def has_changed(site: StandInSite) -> bool:
    """Whether a field starts with a value from elsewhere, and not the one that its declaration gives it."""

    def claim(option: str) -> str:
        return f"`{site.path}` {'was set by earlier code' if option == 'changed' else 'still has its initial value'}"

    options = ("changed", "initial") if site.name == "left to others" else ("initial", "changed")
    return guess("field", site.path, *options, claim) == "changed"


def count_in(option: str) -> int:
    return int(option.partition("-")[0])
