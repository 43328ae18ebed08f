"""C# on a terminal: highlighted, or beside its source."""

from click import style

from movenext.printing import Printed
from movenext.views.terminal.text import safe

_NARROWEST_PANE = 30


def highlighted(code: str) -> str:
    from pygments import highlight
    from pygments.formatters.terminal import TerminalFormatter
    from pygments.lexers import get_lexer_by_name

    return highlight(safe(code), get_lexer_by_name("csharp", stripnl=False), TerminalFormatter())


def side_by_side(source: list[str], printed: Printed, width: int) -> str:
    """The lowered code in order, and beside each stretch of it the source line that it comes from.

    Lowered lines are never cut. A source line that is too long for its pane ends in `…`.
    """
    digits = len(str(len(source)))
    lines = [safe(line).expandtabs(4).rstrip() for line in source]
    pane = max(_NARROWEST_PANE, min(max(map(len, lines)), width * 2 // 5))
    # All of a machine's scaffolding comes from its function's header, which is worth showing only once.
    headers = {machine.line for machine in printed.machines}
    rows, previous, shown_headers = [], None, set()
    for number, lowered in enumerate(safe(printed.text).splitlines(), 1):
        origin = printed.source_map.source_line(number)
        left = " " * (digits + 1 + pane)
        if origin and origin != previous and origin not in shown_headers:
            shown_headers |= headers & {origin}
            line = lines[origin - 1]
            shown = line if len(line) <= pane else line[: pane - 1] + "…"
            left = f"{style(f'{origin:>{digits}}', dim=True)} {shown:<{pane}}"
        previous = origin or previous
        rows.append(f"{left} {style('|', dim=True)} {lowered.expandtabs(4)}".rstrip())
    return "\n".join(rows)
