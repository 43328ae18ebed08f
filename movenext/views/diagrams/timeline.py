"""A lane for each thread over virtual time, with queued work, I/O in flight, and arrows for continuations."""

from itertools import pairwise
from math import ceil
from string import ascii_lowercase

from movenext.analysis.wording import counted
from movenext.views.diagrams import axis as axes
from movenext.views.diagrams.axis import Axis, Spacing
from movenext.views.diagrams.caption import BoxLook, Legend, Look, only_used
from movenext.views.diagrams.perfetto import render_perfetto
from movenext.views.diagrams.picture import PADDING, Picture
from movenext.views.diagrams.scene import Scene
from movenext.views.diagrams.text import LINE, one_line, shortened, width_of, wrapped
from movenext.views.diagrams.tracks import Arrow, Track, Tracks, completion_of
from movenext.views.lanes import Activity, Lanes, Slice

_WIDEST, _SCALED_WIDTH = 1200, 760
_LEAST_TIME_WIDTH, _MOST_TIME_WIDTH = 280, 480
_MOST_BARS_OPENED = 200
_OPENED_GAP, _SCALED_GAP = 20, 6
_MOST_LINES = 5
_TOP = LINE + 2 * PADDING
_LETTERED_WIDTH, _ARROW_RUN, _THINNEST = 22, 12, 2
_TICK_SPACING = 8
_LONGEST_LABEL = 40
_CELLS_TRIED = (_LONGEST_LABEL, 20, 14, 11, 8)
"""The widths at which labels are wrapped, tried in turn until the drawing fits."""
_RUNNING = ("work", "call")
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
    "end": "held by the host",
    "suspended": "queued",
    "pending": "in flight, on no thread",
    "solid": "continuation",
    "dashed": "wakes",
}
_OPENED = "A bare line is an idle thread. A shaded column is one instant, opened up to show its steps in order."
_SCALED = (
    "A bare line is an idle thread. The run has too many steps to show in order, so it is folded: steps that take no "
    "time are ticks, one for all that are close together, and arrows and the labels of narrow bars are left out. "
    "`--format perfetto` has every step."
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
        self._keys: dict[str, str] = {}
        self._time_width = 0.0
        self._labels: dict[Slice, list[str]] = {}
        """The label of each bar. One that has none gets a letter, which cannot be mistaken for a line number."""
        opened = self._opened_axis() if len(self._bars) <= _MOST_BARS_OPENED else None
        self._is_opened = opened is not None
        self._axis = opened or axes.to_scale(self._times, _SCALED_WIDTH)
        if not opened:
            self._labels = {bar: [" ".join(self._label(bar, _LONGEST_LABEL))] for bar in self._bars}
        self._tops: dict[Track, float] = {}
        self._bottoms: dict[Track, float] = {}
        top = _TOP
        for track in self._tracks.rows:
            lines = max([2 if opened else 1, *(len(self._labels.get(bar, ())) for bar in track.slices)])
            self._tops[track], self._bottoms[track] = top, top + LINE * lines + 6
            top += LINE * lines + 6 + (_OPENED_GAP if opened else _SCALED_GAP)

    def svg(self) -> str:
        arrows = list(self._tracks.arrows()) if self._is_opened else []
        height = max(self._bottoms.values()) + PADDING
        width = self._draw_axis(height)
        for arrow in arrows:
            self._draw_arrow(arrow)
        for track in self._tracks.rows:
            self._draw_track(track)

        looks: list[Look] = [*map(_look_of, self._bars), *(arrow.look for arrow in arrows)]
        key = "; ".join(f"[{letters}] {label}" for label, letters in self._keys.items())
        notes = [f"{key}."] if key else []
        notes += self._scene.ending, self._scale() if self._is_opened else _SCALED, *self._tracks.notes
        caption = self._scene.caption("threads over time", self._description(), only_used(_LEGEND, looks), notes)
        return self._picture.finish(caption, width, height)

    def _scale(self) -> str:
        times = [instant.time for instant in self._axis.instants]
        if len(times) == 1:
            return _OPENED
        least = axes.NARROWEST_GAP * times[-1] / self._time_width
        is_exact = all(later - earlier >= least for earlier, later in pairwise(times))
        widened = "" if is_exact else f", but a gap under {ceil(least):,} ms is drawn that wide"
        return f"{_OPENED} Between the columns time is to scale{widened}."

    def _description(self) -> str:
        blocks = [each for each in self._lanes.slices if each.activity == "blocked" and not each.is_held]
        held = sum(self._times[each.end] - self._times[each.start] for each in blocks)
        threads, flights = counted(len(self._lanes.threads), "thread"), counted(len(self._lanes.flights), "operation")
        return f"A timeline of {threads}, blocked for {held:,} ms in all, and of {flights} of I/O and timers."

    def _label(self, bar: Slice, cells: int) -> list[str]:
        if completion := completion_of(bar):
            return [completion, "done"]
        is_for_ever = bar.end == len(self._lanes.trace) and self._scene.run.outcome == "deadlock"
        fate = {"blocked": "for ever", "queued": "never runs"}.get(bar.activity, "") if is_for_ever else ""
        name = shortened(one_line(bar.name), _LONGEST_LABEL)
        remark = ", ".join(filter(None, [f"line {bar.line}" * bool(bar.line), fate]))
        if cells == _LONGEST_LABEL or bar.is_held:
            return [name, remark] if remark else _on_two_lines(name)
        cells = cells if bar.activity in _RUNNING or bar.activity == "flight" else max(cells, 2 * _CELLS_TRIED[-1])
        return [*wrapped(name, cells), *wrapped(remark, cells)]

    def _opened_axis(self) -> Axis | None:
        """An axis with room for every label if that fits, or else for fewer and fewer of them."""
        arrows = list(self._tracks.arrows())
        # A label must not make a short wait look long, so a bar in which time passes takes the room that it gets.
        goes_on = self._scene.run.outcome == "deadlock"
        stretchy = [
            bar for bar in self._bars if self._is_instant(bar) or (goes_on and bar.end == len(self._lanes.trace))
        ]
        running = [bar for bar in stretchy if bar.activity in _RUNNING]
        pausing = [bar for bar in stretchy if bar.activity not in _RUNNING]
        entered = [bar for bar in running if bar.activity == "call" and bar.line]
        attempts = [(stretchy, cells) for cells in _CELLS_TRIED]
        attempts += [(bars, _CELLS_TRIED[-1]) for bars in (pausing + entered, pausing, [])]
        for bars, cells in attempts:
            labels = {bar: self._label(bar, cells) for bar in bars}
            self._labels = {bar: lines for bar, lines in labels.items() if len(lines) <= _MOST_LINES}
            widths = {bar: width_of(lines) + PADDING + 2 for bar, lines in self._labels.items()}
            needs = [Spacing(bar.start, bar.end, widths.get(bar, _LETTERED_WIDTH)) for bar in stretchy]
            # What a thread does in a step, such as posting, happens near the end of that step's bar.
            needs += [
                Spacing(bar.start, bar.start + 1, widths.get(bar, _LETTERED_WIDTH) - 6)
                for bar in running
                if self._is_instant(bar)
            ]
            needs += (Spacing(arrow.start, arrow.end, _ARROW_RUN) for arrow in arrows)
            spare = _WIDEST - axes.opened(self._times, needs, _LEAST_TIME_WIDTH, goes_on).width
            if spare >= 0:
                self._time_width = min(_MOST_TIME_WIDTH, _LEAST_TIME_WIDTH + spare)
                axis = axes.opened(self._times, needs, self._time_width, goes_on)
                self._labels |= {
                    bar: lines for bar in self._bars if bar not in self._labels and (lines := self._fitted(bar, axis))
                }
                return axis
        return None

    def _is_instant(self, bar: Slice) -> bool:
        return self._times[bar.start] == self._times[bar.end]

    def _fitted(self, bar: Slice, axis: Axis) -> list[str] | None:
        room = axis.x[bar.end] - axis.x[bar.start] - PADDING
        labels = (self._label(bar, cells) for cells in _CELLS_TRIED)
        return next((lines for lines in labels if width_of(lines) <= room and len(lines) <= _MOST_LINES), None)

    def _draw_axis(self, height: float) -> float:
        """Draws the axis, and returns the width of the drawing."""
        ends = [0.0, 0.0]
        """Where the labels so far end, in each of two rows.

        The upper row takes a label that the lower has no room for.
        """
        for instant in self._axis.instants:
            x, label = self._left + instant.left, [_time_label(instant.time)]
            self._picture.area("shade", x, LINE + 2, max(_THINNEST, instant.right - instant.left), height - LINE - 2)
            row = next((row for row, end in enumerate(ends) if end <= x), None)
            if row is not None:
                self._picture.text(label, x, -(LINE - 2) * row, tone="quiet")
                ends[row] = x + width_of(label) + PADDING
        return max(self._left + self._axis.width, *ends)

    def _draw_arrow(self, arrow: Arrow) -> None:
        is_down = self._tops[arrow.source] < self._tops[arrow.target]
        source = (self._bottoms if is_down else self._tops)[arrow.source]
        target = (self._tops if is_down else self._bottoms)[arrow.target]
        start, end = self._left + self._axis.x[arrow.start], self._left + self._axis.x[arrow.end]
        self._picture.arrow(arrow.look, (start, source), (end, target))

    def _draw_track(self, track: Track) -> None:
        picture, top, name = self._picture, self._tops[track], self._names[track]
        height = self._bottoms[track] - top
        middle = top + height / 2
        picture.text(name, self._left - 2 * PADDING, middle - LINE * len(name) / 2, "end")
        if track.alive_from is not None:
            picture.rule(
                (self._left + self._axis.x[track.alive_from], middle),
                (self._left + self._axis.x[track.alive_to], middle),
            )
        # Ticks go on top, and only one to a pixel, which bounds the picture's size.
        ticks: dict[int, BoxLook] = {}
        latest_step = -_TICK_SPACING
        for bar in track.slices:
            x, width = self._left + self._axis.x[bar.start], self._axis.x[bar.end] - self._axis.x[bar.start]
            if width < _THINNEST:
                # Steps that take no time must not run together into what looks like a busy thread.
                is_step = bar.activity in _RUNNING and self._is_instant(bar)
                if not is_step or x - latest_step >= _TICK_SPACING:
                    ticks[int(x)] = _look_of(bar)
                    latest_step = int(x) if is_step else latest_step
                continue
            lines = self._labels.get(bar)
            if not lines or width_of(lines) + PADDING > width:
                lines = [self._keys.setdefault(_in_key(bar), _letters(len(self._keys)))] if self._is_opened else []
            picture.box(_look_of(bar), x, top, width, height, lines)
        for x, look in ticks.items():
            picture.box(look, x, top, _THINNEST, height, [])


def _look_of(bar: Slice) -> BoxLook:
    return "end" if bar.is_held else _LOOKS[bar.activity]


def _in_key(bar: Slice) -> str:
    name = shortened(one_line(f"the completion of {bar.name}" if completion_of(bar) == "I/O" else bar.name))
    return f"{name}, line {bar.line}" if bar.line else name


def _letters(index: int) -> str:
    """`a` to `z`, then `aa`."""
    return (_letters(index // 26 - 1) if index >= 26 else "") + ascii_lowercase[index % 26]


def _on_two_lines(text: str) -> list[str]:
    words = text.split()
    halves = ([" ".join(words[:count]), " ".join(words[count:])] for count in range(1, len(words)))
    return min(halves, key=width_of, default=[text])


def _time_label(time: int) -> str:
    return f"{time:,} ms"
