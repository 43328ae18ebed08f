"""Whether a run that ends badly says anything about the code, or only about the guesses that led it there."""

from movenext.analysis.coverage.sites import Sites
from movenext.analysis.findings import faults_in
from movenext.analysis.narration.exceptions import root_of
from movenext.analysis.observation import Observation
from movenext.analysis.sampling import TIMEOUTS
from movenext.binding.entries.leanings import last_of
from movenext.semantics.expressions import Conversion, Throw
from movenext.semantics.statements import Return
from movenext.trace import events


def is_explained(seen: Observation, sites: Sites) -> bool:
    """A finding claims the ending, or the exception comes from how the code uses tasks, threads or its host."""
    if any(fault.ends_run for _, fault in faults_in([seen])):
        return True
    if seen.run.ending.exception is None:
        return False
    root, guesses = root_of(seen.run.ending.exception), seen.history.of(events.Guessed)
    is_assumed = any(each.topic == "failure" and each.span == root.span for each in guesses)
    is_expected = root.type in TIMEOUTS and is_contrived(seen)
    return sites.is_about_concurrency(root.span) and not (is_assumed or is_expected)


def is_contrived(seen: Observation) -> bool:
    """The search went out of its way to bring this run about."""
    return bool(seen.entry.turned) or seen.entry.is_spare


def only_throws(seen: Observation, sites: Sites) -> bool:
    """The exception comes from a member that does nothing else, as one that is not implemented yet."""
    exception = seen.run.ending.exception
    body = sites.bodies.get(seen.entry.method)
    if not exception or not body or len(body.statements) != 1 or seen.entry.is_main:
        return False
    last = last_of(body)
    value = last.value if type(last) is Return else last
    return type(value.operand if type(value) is Conversion else value) is Throw
