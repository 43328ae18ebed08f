"""C# on a terminal: highlighted, or beside its source."""

from itertools import zip_longest

from click import style

from movenext.printing import Printed
from movenext.views.terminal.text import safe, wrapped_code

_NARROWEST_PANE = 30


def highlighted(code: str) -> str:
    from pygments import highlight
    from pygments.formatters.terminal import TerminalFormatter
    from pygments.lexers import get_lexer_by_name

    return highlight(safe(code), get_lexer_by_name("csharp", stripnl=False), TerminalFormatter())


def side_by_side(source: list[str], printed: Printed, width: int) -> str:
    """The lowered code in order, and beside each stretch of it the source line that it comes from.

    A line that is too long for its pane goes on below, further indented.
    """
    digits = len(str(len(source)))
    lines = [safe(line).expandtabs(4).rstrip() for line in source]
    pane = max(_NARROWEST_PANE, min(max(map(len, lines)), width * 2 // 5))
    # All of a machine's scaffolding comes from its function's header, which is worth showing only once.
    headers = {machine.line for machine in printed.machines}
    rows, previous, shown_headers = [], None, set()
    for number, lowered in enumerate(safe(printed.text).splitlines(), 1):
        origin = printed.source_map.source_line(number)
        left: list[str] = []
        if origin and origin != previous and origin not in shown_headers:
            shown_headers |= headers & {origin}
            left = wrapped_code(lines[origin - 1], pane)
        previous = origin or previous
        right = wrapped_code(lowered.expandtabs(4), max(_NARROWEST_PANE, width - digits - pane - 4))
        for index, (written, made) in enumerate(zip_longest(left, right, fillvalue="")):
            margin = style(f"{origin:>{digits}}", dim=True) if left and not index else " " * digits
            rows.append(f"{margin} {written:<{pane}} {style('|', dim=True)} {made}".rstrip())
    return "\n".join(rows)
