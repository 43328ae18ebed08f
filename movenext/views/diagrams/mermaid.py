"""Mermaid text: labels that stay text, and sizes that Mermaid accepts."""

import re

from movenext.views.diagrams import refusal
from movenext.views.diagrams.caption import Caption
from movenext.views.diagrams.text import one_line
from movenext.views.templating import render

MOST_EDGES = 500
MOST_CHARACTERS = 50_000
# Even inside quotes, `direction TB` is a statement and `www.` starts a Markdown link.
_SPECIAL = re.compile(r"[^A-Za-z0-9 .,()=]|(?<=direction) |(?<=www)\.")
_SPECIAL_IN_YAML = re.compile(r"[^A-Za-z0-9 .,():_/-]")


def label(lines: list[str]) -> str:
    return "<br/>".join(_SPECIAL.sub(lambda match: f"#{ord(match[0])};", line) for line in lines)


def filled(template: str, caption: Caption, edge_count: int, **values: object) -> str:
    title = one_line(caption.title)
    text = render(
        f"diagrams/{template}",
        yaml_title=_SPECIAL_IN_YAML.sub(lambda match: f"\\U{ord(match[0]):08x}", title),
        title=label([title]),
        description=label([one_line(caption.description)]),
        label=label,
        **values,
    )
    if edge_count > MOST_EDGES or len(text) > MOST_CHARACTERS:
        raise refusal(
            f"this diagram has {edge_count:,} arrows and {len(text):,} characters, and Mermaid stops at {MOST_EDGES} "
            f"or {MOST_CHARACTERS:,}; use --format svg, or draw less with --method or --entry"
        )
    return text
