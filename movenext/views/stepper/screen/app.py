"""The screen's layout and keys."""

from typing import ClassVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal, Vertical, VerticalScroll
from textual.screen import ModalScreen, Screen
from textual.widgets import Static

from movenext.options import HOST_NAMES
from movenext.source.diagnostics import SourceError
from movenext.views.stepper.navigation import Move, next_round
from movenext.views.stepper.screen import palette
from movenext.views.stepper.screen.code_pane import CodePane
from movenext.views.stepper.screen.state_panes import HangPane, Overview, PanelPane
from movenext.views.stepper.snapshot import Snapshot
from movenext.views.stepper.stepper import Stepper
from movenext.views.stepper.wording import PANELS, findings_at, one_line, place

_KEYS = (
    ("←→", "step", "one step back or forward"),
    ("s", "statement", "the next statement; S goes back"),
    ("e", "event", "the next event; E goes back"),
    ("t", "thread switch", "the next switch of thread; T goes back"),
    ("Home/End", "", "the start or the end of the run"),
    ("f", "finding", "the moment at which the next finding arose"),
    ("↑↓ Enter", "run to line", "choose a line and run to it; Tab changes pane"),
    ("h", "host", "run it again on the next host; H on the previous one"),
    ("1-6", "panel", "one panel in full, and again to leave it"),
    ("?", "help", "this page"),
    ("q", "quit", "leave"),
)
_GRID_ORDER = ("threads", "machines", "tasks", "queues", "timers", "output")
_LARGE_WIDTH, _LARGE_HEIGHT = 110, 36
_ROWS_OF_SENTENCE = 2


def _key_hints(width: int) -> Text:
    """The hints for the keys, wrapped between hints and never inside one."""
    rows = [Text()]
    for key, meaning, _ in _KEYS:
        hint = Text.assemble((key, palette.ACCENT), f" {meaning}".rstrip())
        if rows[-1].cell_len + hint.cell_len > width:
            rows.append(Text())
        rows[-1].append_text(hint).append("  ")
    return Text("\n").join(rows)


class Help(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,question_mark,q,enter", "dismiss")]

    def __init__(self, stepper: Stepper) -> None:
        super().__init__()
        self._stepper = stepper

    def compose(self) -> ComposeResult:
        keys = [Text.assemble((f"{key:<10}", palette.ACCENT), meaning) for key, _, meaning in _KEYS]
        premises = [Text(one_line(line)) for line in self._stepper.premises]
        page = VerticalScroll(Static(Text("\n").join([*keys, Text(), *premises])))
        page.border_title = "Keys, the answer, and what this run assumes"
        yield page


class Stepping(Screen[None]):
    AUTO_FOCUS = "#source"
    BINDINGS: ClassVar[list[BindingType]] = [
        # These four would otherwise scroll whichever pane has the focus.
        Binding("right,space,n", "forward('step')", priority=True),
        Binding("left,backspace,b", "back('step')", priority=True),
        Binding("home", "start", priority=True),
        Binding("end,c", "end", priority=True),
        Binding("s", "forward('statement')"),
        Binding("S", "back('statement')"),
        Binding("e", "forward('event')"),
        Binding("E", "back('event')"),
        Binding("t", "forward('switch')"),
        Binding("T", "back('switch')"),
        Binding("f", "finding"),
        Binding("h", "host(1)"),
        Binding("H", "host(-1)"),
        *(Binding(str(key), f"open({name!r})") for key, name in enumerate(PANELS, 1)),
        Binding("escape,0", "open(None)"),
        Binding("question_mark", "help"),
        Binding("q", "app.quit"),
    ]

    def __init__(self, stepper: Stepper) -> None:
        super().__init__()
        self.stepper = stepper
        self.snapshot = stepper.at(0)
        self._host_tried = stepper.run.host
        self._opened: str | None = None
        self._source, self._lowered = CodePane("Source"), CodePane("Lowered")
        self._status, self._sentence = Static(id="status"), Static(id="sentence")
        self._hang, self._overview, self._grid = HangPane("hang", ""), Overview(), Container(id="panes")
        self._keys = Static(id="keys")
        self._panes = {name: PanelPane(name, f"{key} {name}") for key, name in enumerate(PANELS, 1)}

    def compose(self) -> ComposeResult:
        yield self._status
        yield Horizontal(self._source, self._lowered, id="code")
        yield self._sentence
        with Vertical(id="state"):
            yield self._hang
            yield self._overview
            with self._grid:
                yield from (self._panes[name] for name in _GRID_ORDER)
        yield self._keys

    def on_resize(self) -> None:
        self.set_class(self.size.width >= _LARGE_WIDTH and self.size.height >= _LARGE_HEIGHT, "large")
        self._keys.update(_key_hints(self.size.width - 2))
        self._show()

    # Moving

    def go_to(self, step: int) -> None:
        self.snapshot = self.stepper.at(step)
        self._show()

    def action_forward(self, move: Move) -> None:
        self.go_to(self.stepper.navigation.after(self.snapshot.step, move))

    def action_back(self, move: Move) -> None:
        self.go_to(self.stepper.navigation.before(self.snapshot.step, move))

    def action_start(self) -> None:
        self.go_to(0)

    def action_end(self) -> None:
        self.go_to(self.stepper.navigation.end)

    def action_finding(self) -> None:
        self._go_to_next([moment.step for moment in self.stepper.moments], "This run has no findings.")

    def on_code_pane_chosen(self, message: CodePane.Chosen) -> None:
        navigation, line = self.stepper.navigation, message.pane.cursor
        lines = navigation.lines if message.pane is self._source else navigation.lowered_lines
        self._go_to_next(lines.get(line, []), f"No statement that starts on line {line} runs.")

    def on_code_pane_cursor_moved(self, message: CodePane.CursorMoved) -> None:
        source_map, line = self.stepper.snippet.printed.source_map, message.pane.cursor
        if message.pane is self._source:
            self._lowered.show_counterparts(source_map.output_lines(line))
        else:
            origin = source_map.source_line(line)
            self._source.show_counterparts([origin] if origin else [])

    def _go_to_next(self, steps: list[int], refusal: str) -> None:
        if steps:
            self.go_to(next_round(steps, self.snapshot.step))
        else:
            self._tell(refusal)

    def action_host(self, by: int) -> None:
        self._host_tried = HOST_NAMES[(HOST_NAMES.index(self._host_tried) + by) % len(HOST_NAMES)]
        try:
            self.stepper = self.stepper.on_host(self._host_tried)
        except SourceError as error:
            self._tell(f"It cannot run on {self._host_tried}: {error}")
        else:
            # Someone who is looking at the end wants to see how the other host ends.
            self.go_to(self.stepper.navigation.end if self.snapshot.kind == "end" else 0)

    # Viewing

    def action_open(self, name: str | None) -> None:
        self._opened = None if name == self._opened else name
        self._show()
        self.set_focus(self._panes[self._opened] if self._opened else self._source)

    def action_help(self) -> None:
        self.app.push_screen(Help(self.stepper))

    def _tell(self, message: str) -> None:
        self._say(Text.assemble((one_line(message), palette.ACCENT)))

    def _say(self, text: Text) -> None:
        """Shows a sentence. The screen is laid out again only if that changes its height."""
        rows = max(_ROWS_OF_SENTENCE, len(text.wrap(self.app.console, max(1, self.size.width - 2))))
        self._sentence.update(text, layout=rows != self._sentence.size.height)

    def _show(self) -> None:
        seen, stepper = self.snapshot, self.stepper
        self._status.update(self._status_of(seen), layout=False)
        self._source.show(stepper.source, seen.line)
        self._lowered.show(stepper.lowered, seen.lowered_line)
        has_failed = seen.kind == "end" and stepper.run.outcome != "completed"
        sentence = Text.assemble((one_line(seen.sentence), f"bold {palette.BAD}" if has_failed else "bold"))
        findings = (Text.assemble((finding, palette.ACCENT)) for finding in findings_at(seen, stepper))
        self._say(Text("\n").join([sentence, *findings]))
        self._show_state(seen)

    def _status_of(self, seen: Snapshot) -> Text:
        status = Text.assemble((f"Host: {self.stepper.run.host}", "bold"), f"  {place(seen, self.stepper)}")
        if explanation := self.stepper.explanation:
            status.append(f"  Answer: {explanation.answer}", "bold")
        status.append("  ? tells more", palette.QUIET)
        return status

    def _show_state(self, seen: Snapshot) -> None:
        is_large = self.has_class("large")
        panels = {name: list(items(seen, self.stepper)) for name, items in PANELS.items()}
        self._hang.display = bool(seen.hang) and not self._opened
        if seen.hang:
            self._hang.show(seen.hang)
        self._overview.display = not (is_large or self._opened or seen.hang)
        self._overview.show(panels)
        self._grid.display = is_large or bool(self._opened)
        self._grid.set_class(not self._opened, "all")
        for name, pane in self._panes.items():
            pane.display = name == self._opened if self._opened else is_large
            if pane.display:
                pane.show(panels[name])


class StepperApp(App[None]):
    CSS_PATH = "app.tcss"
    TITLE = "movenext step"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, stepper: Stepper) -> None:
        super().__init__()
        self.register_theme(palette.THEME)
        self.theme = palette.THEME.name
        self.stepping = Stepping(stepper)

    def on_mount(self) -> None:
        self.push_screen(self.stepping)
