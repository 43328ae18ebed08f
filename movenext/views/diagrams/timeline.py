"""A lane for each thread over virtual time, with queued work, I/O in flight, and arrows for continuations."""

from collections.abc import Callable

from movenext.analysis.wording import counted
from movenext.views.diagrams import axis as axes
from movenext.views.diagrams.axis import Axis, Need
from movenext.views.diagrams.caption import BoxLook, Legend, Look, only_used
from movenext.views.diagrams.perfetto import render_perfetto
from movenext.views.diagrams.picture import PADDING, Picture
from movenext.views.diagrams.scene import Scene
from movenext.views.diagrams.text import LINE, one_line, shortened, width_of
from movenext.views.diagrams.tracks import Arrow, Track, Tracks
from movenext.views.lanes import Activity, Lanes, Slice

_WIDEST, _SCALED_WIDTH = 1000, 760
_MOST_BARS_OPENED = 200
_OPENED_ROW, _SCALED_ROW = (2 * LINE + 6, 20), (LINE + 6, 6)
"""The height of a bar, and the gap below it."""
_TOP = LINE + 2 * PADDING
_NUMBERED_WIDTH, _ARROW_RUN, _THINNEST = 22, 12, 2
_LONGEST_LABEL = 40
_LOOKS: dict[Activity, BoxLook] = {
    "work": "running",
    "call": "running",
    "computing": "running",
    "blocked": "blocked",
    "queued": "suspended",
    "flight": "pending",
}
_LEGEND: Legend = {
    "running": "running",
    "blocked": "blocked",
    "suspended": "queued",
    "pending": "in flight, on no thread",
    "solid": "continuation",
    "dashed": "wakes",
}
_OPENED = (
    "A bare line is an idle thread. A shaded column is one instant, with its steps in order; widths are not to scale."
)
_SCALED = (
    "A bare line is an idle thread. The run has too many steps to show in order, so it is folded: steps that take no "
    "time are ticks, and arrows and the labels of narrow bars are left out. `--format perfetto` has every step."
)


def draw(scene: Scene, format: str) -> str:
    lanes = Lanes(scene.run.trace, scene.entry)
    return render_perfetto(scene, lanes) if format == "perfetto" else _Timeline(scene, lanes).svg()


class _Timeline:
    def __init__(self, scene: Scene, lanes: Lanes) -> None:
        self._scene, self._lanes = scene, lanes
        self._times = [*(event.time for event in lanes.trace), scene.run.elapsed_ms]
        self._tracks = Tracks(lanes, self._times)
        self._bars = [slice for track in self._tracks.rows for slice in track.slices]
        self._names = {track: [shortened(one_line(track.name), 30)] for track in self._tracks.rows}
        self._left = max(map(width_of, self._names.values())) + 2 * PADDING
        self._picture = Picture()
        self._numbers: dict[str, int] = {}
        opened = self._opened_axis() if len(self._bars) <= _MOST_BARS_OPENED else None
        self._is_opened = opened is not None
        self._axis = opened or axes.to_scale(self._times, _SCALED_WIDTH)
        self._bar_height, gap = _OPENED_ROW if opened else _SCALED_ROW
        self._tops = {track: _TOP + (self._bar_height + gap) * index for index, track in enumerate(self._tracks.rows)}

    def svg(self) -> str:
        arrows = list(self._tracks.arrows()) if self._is_opened else []
        height = max(self._tops.values()) + self._bar_height + PADDING
        width = self._draw_axis(height)
        for arrow in arrows:
            self._draw_arrow(arrow)
        for track in self._tracks.rows:
            self._draw_track(track)

        looks: list[Look] = [*(_LOOKS[bar.activity] for bar in self._bars), *(arrow.look for arrow in arrows)]
        key = [f"{number} = {label}" for label, number in self._numbers.items()]
        notes = [*key, self._scene.ending, _OPENED if self._is_opened else _SCALED, *self._tracks.notes]
        caption = self._scene.caption("threads over time", self._description(), only_used(_LEGEND, looks), notes)
        return self._picture.finish(caption, width, height)

    def _description(self) -> str:
        blocks = [each for each in self._lanes.slices if each.activity == "blocked"]
        held = sum(self._times[each.end] - self._times[each.start] for each in blocks)
        threads, flights = counted(len(self._lanes.threads), "thread"), counted(len(self._lanes.flights), "operation")
        return f"A timeline of {threads}, blocked for {held:,} ms in all, and of {flights} of I/O and timers."

    def _label(self, bar: Slice) -> list[str]:
        if bar.activity == "work" and bar.subject and bar.subject.kind == "io":
            return ["I/O", "done"]
        if bar.activity == "work" and bar.name.startswith("the timer of Task.Delay"):
            return ["delay", "done"]
        is_for_ever = bar.end == len(self._lanes.trace) and self._scene.run.outcome == "deadlock"
        fate = {"blocked": "for ever", "queued": "never runs"}.get(bar.activity, "") if is_for_ever else ""
        name, second = shortened(one_line(bar.name), _LONGEST_LABEL), [f"line {bar.line}" * bool(bar.line), fate]
        if any(second):
            return [name, ", ".join(filter(None, second))]
        return _on_two_lines(name)

    def _opened_axis(self) -> Axis | None:
        """With room for every label if that fits, or else for fewer and fewer. The other bars get numbers."""
        arrows = list(self._tracks.arrows())
        policies: list[Callable[[Slice], bool]] = [
            lambda bar: True,
            lambda bar: bar.activity not in ("work", "call") or bool(bar.line),
            lambda bar: bar.activity not in ("work", "call"),
            lambda bar: False,
        ]
        for is_labelled in policies:
            needs = [
                Need(bar.start, bar.end, width_of(self._label(bar)) + 12 if is_labelled(bar) else _NUMBERED_WIDTH)
                for bar in self._bars
            ]
            # What a thread does in a step, such as posting, happens near the end of that step's bar.
            needs += [
                Need(need.start, need.start + 1, need.width - 6)
                for need, bar in zip(needs, self._bars, strict=True)
                if bar.activity in ("work", "call") and self._times[bar.start] == self._times[bar.end]
            ]
            needs += (Need(arrow.start, arrow.end, _ARROW_RUN) for arrow in arrows)
            axis = axes.opened(
                self._times,
                needs,
                width_of([_time_label(self._times[-1])]) + PADDING,
                self._scene.run.outcome == "deadlock",
            )
            if axis.width <= _WIDEST:
                return axis
        return None

    def _draw_axis(self, height: float) -> float:
        """Gives the width of the drawing."""
        right = self._left + self._axis.width
        for instant in self._axis.instants:
            x, label = self._left + instant.left, [_time_label(instant.time)]
            self._picture.area("shade", x, LINE + 2, max(_THINNEST, instant.right - instant.left), height - LINE - 2)
            self._picture.text(label, x, 0, tone="quiet")
            right = max(right, x + width_of(label))
        return right

    def _draw_arrow(self, arrow: Arrow) -> None:
        source, target = self._tops[arrow.source], self._tops[arrow.target]
        source, target = (source + self._bar_height, target) if source < target else (source, target + self._bar_height)
        start, end = self._left + self._axis.x[arrow.start], self._left + self._axis.x[arrow.end]
        self._picture.arrow(arrow.look, (start, source), (end, target))

    def _draw_track(self, track: Track) -> None:
        picture, top, name = self._picture, self._tops[track], self._names[track]
        middle = top + self._bar_height / 2
        picture.text(name, self._left - 2 * PADDING, middle - LINE * len(name) / 2, "end")
        if track.alive_from is not None:
            picture.rule(
                (self._left + self._axis.x[track.alive_from], middle),
                (self._left + self._axis.x[track.alive_to], middle),
            )
        # Ticks go on top, and only one to a pixel, which bounds the picture's size.
        ticks: dict[int, BoxLook] = {}
        for bar in track.slices:
            x, width = self._left + self._axis.x[bar.start], self._axis.x[bar.end] - self._axis.x[bar.start]
            if width < _THINNEST:
                ticks[int(x)] = _LOOKS[bar.activity]
                continue
            lines = self._label(bar) if self._is_opened else [" ".join(self._label(bar))]
            if width_of(lines) + PADDING > width:
                lines = [str(self._numbers.setdefault(_in_key(bar), len(self._numbers) + 1))] if self._is_opened else []
            picture.box(_LOOKS[bar.activity], x, top, width, self._bar_height, lines)
        for x, look in ticks.items():
            picture.box(look, x, top, _THINNEST, self._bar_height, [])


def _in_key(bar: Slice) -> str:
    name = shortened(one_line(bar.name))
    return f"{name}, line {bar.line}" if bar.line else name


def _on_two_lines(text: str) -> list[str]:
    words = text.split()
    halves = ([" ".join(words[:count]), " ".join(words[count:])] for count in range(1, len(words)))
    return min(halves, key=width_of, default=[text])


def _time_label(time: int) -> str:
    return f"{time:,} ms"
