"""Breaking a long line. Code has few spaces, so it also breaks at a dot or a bracket."""

from rich.cells import chop_cells
from rich.text import Text


def folded(line: Text, width: int, indent: int, most_rows: int) -> list[Text]:
    """Rows after the first are indented. The last takes whatever is left, and may be too wide."""
    rows: list[Text] = []
    while line.cell_len > width and len(rows) < most_rows - 1 and width > indent * 2:
        fits = chop_cells(line.plain[: width + 1], width)[0]
        at_space = line.plain.rfind(" ", 0, len(fits) + 1)
        at_punctuation = max(fits.rfind("."), fits.rfind("(") + 1)
        cut = next((at for at in (at_space, at_punctuation) if at > len(fits) // 2), len(fits))
        rows.append(line[:cut])
        line = Text(" " * indent) + line[cut + (cut == at_space) :]
    return [*rows, line]
