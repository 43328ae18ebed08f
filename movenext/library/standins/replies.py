"""Which entry of a dictionary a made-up key finds. Replies answer the requests there each in turn."""

from movenext.library.collections.dictionaries import Dictionary, set_item
from movenext.library.standins.inventing import invent
from movenext.library.standins.values import current_line, disclose
from movenext.runtime.waitable import current_thread, current_world
from movenext.semantics.standins import StandInSite
from movenext.values.objects import Value

ANSWERS_A_REQUEST = "is taken to be that of a request which waits"
COMES_TOO_EARLY = "belongs to no request, since none is waiting yet"


class _Reply:
    """The one that is being handled. It may be looked up in several places, and the next begins where one repeats."""

    def __init__(self) -> None:
        self.key: Value = None
        self.sites: set[StandInSite] = set()
        self.answered: list[Value] = []


class _Replies(dict[Dictionary, _Reply]):
    pass


class _Matched(set[tuple[StandInSite, object]]):
    """The conditions that have let a reply through, each with its call or thread."""


def pending_key(site: StandInSite, key: Value, table: Value) -> Value:
    if not isinstance(table, Dictionary) or key is None:
        return key
    current_thread().touch(table.state)
    reply = current_world().state(_Replies).setdefault(table, _Reply())
    if site in reply.sites or not reply.sites:
        waiting = (pair.fields[0] for pair in table if pair.fields[0] not in reply.answered)
        reply.key = next(waiting, None)
        reply.sites.clear()
        if reply.key is not None:
            reply.answered.append(reply.key)
            disclose(f"The id on line {current_line()}", ANSWERS_A_REQUEST)
        elif not reply.answered:
            disclose(f"The first id on line {current_line()}", COMES_TOO_EARLY)
    reply.sites.add(site)
    if reply.key is None and site.name == "pending entry":
        # An indexer throws for a reply that nobody asked for, and no real one would come.
        reply.answered.append(key)
        set_item(table, key, invent(table.types[1], "an earlier request"))
    return key if reply.key is None else reply.key


def known_key(key: Value, table: Value) -> Value:
    """For a lookup that throws if it finds nothing."""
    if not isinstance(table, Dictionary) or key is None or table.find(key):
        return key
    disclose(f"The key on line {current_line()}", "is taken to be in its dictionary")
    if not table.count:
        set_item(table, key, invent(table.types[1], "an entry"))
    return next(iter(table)).fields[0]


def is_the_reply(site: StandInSite, evaluated: bool) -> bool:
    """The first time, a test of the reply goes the way that completes the source."""
    wanted, matched, key = site.name == "is the reply", current_world().state(_Matched), (site, current_thread().actor)
    if key in matched:
        return evaluated
    matched.add(key)
    if evaluated != wanted:
        disclose(f"The condition on line {current_line()}", f"is {str(wanted).lower()}, so that the reply is accepted")
    return wanted
