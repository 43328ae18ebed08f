"""The title, notes and legend around every diagram, and the styles ("looks") that the legend explains."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from movenext.source.text import SourceText, Span
from movenext.views.diagrams.listing import Row, listing

BoxLook = Literal["plain", "running", "suspended", "blocked", "pending", "end"]
LineLook = Literal["solid", "dashed", "thick"]
Look: TypeAlias = BoxLook | LineLook
Legend: TypeAlias = dict[Look, str]

_IN_WORDS: dict[Look, str] = {
    "plain": "Thin box",
    "running": "Thin box",
    "suspended": "Dashed box",
    "blocked": "Thick box",
    "pending": "Dotted box",
    "end": "Round box",
    "solid": "Solid arrow",
    "dashed": "Dashed arrow",
    "thick": "Thick arrow",
}
"""Each look in words. They differ in their outline, so that none relies on colour."""


class Framing(Struct, frozen=True):
    """The title and source listing that an author adds in order to publish a diagram."""

    title: str | None = None
    source: SourceText | None = None

    def around(self, caption: "Caption", drawn: Iterable[Span]) -> "Caption":
        title = caption.title if self.title is None else self.title
        return replace(caption, title=title, source=listing(self.source, drawn) if self.source else [])


class Caption(Struct, frozen=True):
    title: str
    description: str
    """For screen readers."""
    legend: Legend
    notes: list[str]
    source: list[Row] = []

    @property
    def paragraphs(self) -> list[str]:
        """The legend and the notes, for formats in which a legend cannot be drawn."""
        legend = " ".join(f"{_IN_WORDS[look]}: {meaning}." for look, meaning in self.legend.items())
        return [legend, *self.notes] if legend else self.notes


def only_used(legend: Legend, looks: Iterable[Look]) -> Legend:
    used = set(looks)
    return {look: meaning for look, meaning in legend.items() if look in used}
