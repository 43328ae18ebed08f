"""A run of WinForms. A control belongs to the thread that made its window, and has none until it is shown."""

import re

from movenext.frameworks.rules import refusal
from movenext.frameworks.signatures import undeclared_bases
from movenext.frameworks.ui.controls import CONTROL
from movenext.frameworks.ui.dispatching import Dispatch
from movenext.frameworks.ui.loops import pause
from movenext.frameworks.ui.running import UiRunner, Window
from movenext.frameworks.winforms import WinForms
from movenext.library.standins.callbacks import signature
from movenext.library.standins.uses import Use
from movenext.library.standins.values import StandInValue, as_stand_in, disclose
from movenext.runtime.tasks import Task
from movenext.runtime.waitable import current_thread
from movenext.semantics.standins import words
from movenext.semantics.symbols import Method
from movenext.semantics.types import StandInType
from movenext.values.exceptions import Thrown
from movenext.values.objects import Value

_FORM = re.compile(r"(?:.*\.)?(?:\w*Form\d*|[Ff]rm[A-Z]\w*)")
_READS_THAT_NEED_THE_WINDOW = words(
    "Handle SelectedIndex SelectedItem SelectedItems SelectedText SelectedValue SelectedNode SelectionStart TextLength"
)
"""The getters that check the thread, through `Handle`. Others read a field, and that of `Text` waives the check."""
_CALLS_THAT_NEED_NO_CHECK = words("Invalidate EndInvoke CreateGraphics ToString GetType Contains IndexOf GetEnumerator")
_FREE_SPINS = 100
_MAKE_THE_WINDOW = words("Show ShowDialog CreateControl CreateHandle Handle Visible")


class _Unshown:
    """The state of a form that the run has made and not shown."""

    holds = False


class _Pending:
    """The state behind what `BeginInvoke` returns."""

    task: Task | None = None


class _ControlDispatch(Dispatch):
    def awaits_its_delegate(self) -> bool:
        """Whether this overload awaits its delegate. Only the one whose delegate takes a CancellationToken does."""
        return bool(signature(self.callback)[0])

    def result_for(self, task: Task) -> Value:
        if isinstance(result := super().result_for(task), StandInValue):
            result.state(_Pending).task = task
        return result


def _type_name(use: Use) -> str:
    return (use.holder.type.name or "") if isinstance(use.holder.type, StandInType) else ""


class WinFormsRunner(UiRunner):
    _is_making_the_form = False
    _spins = 0

    def begin(self, entry: Method | None) -> None:
        super().begin(entry)
        if entry and WinForms().calls_before_its_loop(entry):
            disclose("Main", "has no SynchronizationContext until it makes a control, as in WinForms")
            current_thread().context = None
        self._is_making_the_form = entry is not None and "Form" in undeclared_bases(entry)

    def constructed(self, instance: Value) -> None:
        self._is_making_the_form = False

    def respond(self, result: Value) -> Value:
        self._install_context()
        return super().respond(result)

    def act(self, use: Use) -> Value:
        if use.name in _MAKE_THE_WINDOW:
            self._make_window(use.holder)
        for argument in use.arguments:
            # Whatever is given a form may show it.
            self._make_window(argument)
        if use.name == "InitializeComponent":
            self._install_context()
        elif use.site.path.endswith("Application.Run"):
            self.show(use, as_stand_in(next(iter(use.arguments), None), "the form"))
        elif use.calls("DoEvents"):
            self._do_events()
            return use.unknown()
        elif use.calls("EndInvoke") and isinstance(pending := next(iter(use.arguments), None), StandInValue):
            self._end_invoke(use, pending.state(_Pending).task)
        return super().act(use)

    def making(self, use: Use) -> None:
        if _FORM.fullmatch(use.site.path):
            use.holder.role = CONTROL
        if use.holder.role is CONTROL:
            self._install_context()
            is_a_child = current_thread().role == "ui" and not _FORM.fullmatch(use.site.path)
            use.holder.state(_Unshown).holds = not is_a_child

    def show(self, use: Use, shown: StandInValue) -> None:
        thread = current_thread()
        outer, thread.context = thread.context, self.loop_here()
        try:
            super().show(use, shown)
        finally:
            thread.context = outer
            shown.state(Window).loop = None

    def has_access(self, use: Use) -> bool:
        return self._has_no_window(use) or super().has_access(use)

    def dispatch(self, use: Use) -> Value:
        is_a_controls = use.holder.role is CONTROL or use.is_own
        if not is_a_controls:
            return super().dispatch(use)
        is_a_form = use.is_own or _FORM.fullmatch(_type_name(use))
        if is_a_form and self._has_no_window(use):
            raise refusal(
                "Invoke or BeginInvoke cannot be called on a control until the window handle has been created."
            )
        return _ControlDispatch(use, use.holder.owner.state(Window).loop or current_thread().world.host.ui).perform()

    def is_on_a_control(self, use: Use) -> bool:
        if use.site.form == "call":
            lists_children = use.holder.last_name == "Controls" and use.name in ("OfType", "Cast", "Find")
            is_checked = not (lists_children or use.name in _CALLS_THAT_NEED_NO_CHECK)
        else:
            is_a_combo_box = use.name == "Text" and re.search("(?i)combo|cmb", _type_name(use) or use.holder.name)
            is_checked = use.is_assignment or use.name in _READS_THAT_NEED_THE_WINDOW or bool(is_a_combo_box)
        return is_checked and super().is_on_a_control(use)

    def refusal(self, what: str) -> Thrown:
        disclose("A debugger", "is attached. Without one, WinForms lets this through, and it stays unsafe")
        return super().refusal(what)

    def _has_no_window(self, use: Use) -> bool:
        return use.holder.owner.state(_Unshown).holds or (self._is_making_the_form and use.is_own)

    def _make_window(self, control: Value) -> None:
        if isinstance(control, StandInValue) and control.role is CONTROL and control.state(_Unshown).holds:
            control.state(_Unshown).holds = False
            control.state(Window).loop = self.loop_here()

    def _install_context(self) -> None:
        """Installs the WinForms context, except on a pool thread, which loses it after each work item."""
        thread = current_thread()
        if thread.context is None and thread.role != "pool":
            thread.context = self.loop_here()

    def _do_events(self) -> None:
        """Runs pending messages. A loop that spins on `DoEvents` keeps the window alive, so the thread is not held."""
        self._spins += 1
        loop = self.loop_here()
        if self._spins > _FREE_SPINS and not loop.backlog:
            pause(loop, self._spins // _FREE_SPINS)
        loop.run_pending()

    def _end_invoke(self, use: Use, task: Task | None) -> None:
        if task and super().has_access(use):
            self.loop_here().run_until(lambda: task.is_completed, task)
        elif task:
            task.get_result(use.site.path)
