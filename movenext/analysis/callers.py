"""Whether a whole file shows which thread calls its entry. Where it does not, that thread is only our guess."""

from movenext.analysis.conventions import is_event_handler
from movenext.analysis.observation import Observation
from movenext.frameworks.signatures import undeclared_bases
from movenext.frameworks.ui.controls import BASES_OF_CONTROLS, CONTROL
from movenext.semantics.standins import is_task
from movenext.trace import events

_BASES_OF_VIEWS = (*BASES_OF_CONTROLS, "Activity", "Behaviour", "Command")
_BASES_OF_VIEW_MODELS = ("ObservableObject", "ViewModel", "ViewModelBase")


def is_up_to_its_caller(seen: Observation) -> bool:
    """A view's members run on the UI thread, and so do a view model's, except for its plain synchronous methods."""
    outline, method = seen.outline, seen.entry.method
    if not seen.is_part_of_an_application or seen.analysis.snippet.given_options.host:
        return False
    function = outline.function_at(method.span)
    is_wired_by_a_designer = is_event_handler(outline, function) and not outline.mentions(function.node)
    is_plain = method.kind == "method" and not (method.is_async or is_task(method.return_type))
    bases = (
        _BASES_OF_VIEWS if is_plain and "override" not in method.modifiers else _BASES_OF_VIEWS + _BASES_OF_VIEW_MODELS
    )
    is_of_the_ui = any(name.endswith(bases) for name in undeclared_bases(method))
    uses_a_control = any(use.role == CONTROL.name for use in seen.history.of(events.StandInUsed))
    return not (is_of_the_ui or uses_a_control or is_wired_by_a_designer or method.attributes)
