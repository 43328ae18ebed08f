"""What the models of frameworks share: guessing a fact, and refusing a misuse."""

from movenext.library.standins.guessing import guess
from movenext.library.standins.operations import exception_type
from movenext.runtime.waitable import current_thread
from movenext.source.text import NOWHERE
from movenext.trace import events
from movenext.trace.subjects import Rule
from movenext.values.exceptions import ExceptionObject, Thrown
from movenext.values.strand import Site


def supposing(subject: str, holds: str, does_not_hold: str, by_default: bool = True) -> bool:
    """Guesses what only the rest of the application could tell. The two clauses follow "if"."""
    default, other = ("true", "false") if by_default else ("false", "true")
    claims = {"true": holds, "false": does_not_hold}
    return guess("condition", subject, default, other, claims.__getitem__) == "true"


def record_broken(rule: Rule, what: str, site: Site | None = None) -> None:
    thread = current_thread()
    if thread.is_tracing:
        thread.emit_at(site or thread.site, events.Misused, "framework", what, NOWHERE, rule)


def failure(type_name: str, message: str, site: Site | None = None) -> ExceptionObject:
    """An exception to throw. `site` is the user's code that is at fault, where that is no longer running."""
    exception = ExceptionObject(exception_type(type_name), message)
    exception.thrown_at = site or current_thread().site
    return exception


def refusal(message: str, type_name: str = "InvalidOperationException") -> Thrown:
    return Thrown(failure(type_name, message))
