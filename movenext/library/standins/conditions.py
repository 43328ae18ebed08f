"""What a value is taken to be where the binder has overruled it, because it turns on something made up."""

from movenext.library.standins import replies
from movenext.library.standins.values import ITEMS, current_line, disclose
from movenext.runtime.waitable import current_thread, current_world
from movenext.semantics.standins import StandInSite
from movenext.values.objects import Value

_FIXED = {
    "guard": (False, "is false, so that nothing is thrown there"),
    "way out": (True, "is true, so that nothing is thrown there"),
    "early return": (False, "is false, so that the rest runs"),
}


class _Turns(dict[tuple[StandInSite, object], int]):
    """How often each loop's condition has held, for each call or thread that is in it."""


def overrule(site: StandInSite, arguments: list[Value]) -> Value:
    match site.name:
        case "pending key" | "pending entry":
            return replies.pending_key(site, *arguments)
        case "known key":
            return replies.known_key(*arguments)
        case "is the reply" | "is another reply":
            return replies.is_the_reply(site, arguments[0])
        case "last item":
            disclose(f"The index on line {current_line()}", f"means the last of {ITEMS} made-up items")
            return ITEMS - 1
        case "last case":
            told = "takes its last case for a made-up value, and does not throw"
            disclose(f"The switch on line {current_line()}", told)
            return True
        case "second try" | "at-most" | "holds":
            return _in_a_loop(site, arguments[0])
    value, told = _FIXED[site.name]
    if arguments[0] != value:
        disclose(f"The condition on line {current_line()}", told)
    return value


def _in_a_loop(site: StandInSite, evaluated: bool) -> bool:
    turns, key = current_world().state(_Turns), (site, current_thread().actor)
    taken = turns.pop(key, 0)
    if site.name == "second try":
        if not evaluated and taken:
            disclose(f"The condition on line {current_line()}", "is true at the second try")
        elif not evaluated:
            turns[key] = 1
        return evaluated or bool(taken)
    if site.name == "at-most" and not evaluated:
        return False
    if taken == ITEMS:
        disclose(f"The loop on line {current_line()}", f"ends after {ITEMS} turns")
        return False
    turns[key] = taken + 1
    return True
