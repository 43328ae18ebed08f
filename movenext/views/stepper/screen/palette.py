"""The colours of the screen."""

from textual.theme import Theme

from movenext.views.stepper.wording import Tone

ACCENT = "#f0c062"
QUIET = "#8590a2"
BAD = "#ff7b72"
KEYWORD = "#79b8ff"
LITERAL = "#9ed08c"
LIT_LINE = "on #4a3f1c"
COUNTERPART_LINE = "on #1f2a3c"
CURSOR_LINE = "on #2c3c57"
TONES: dict[Tone, str] = {"active": LITERAL, "waiting": ACCENT, "bad": BAD, "quiet": QUIET}

THEME = Theme(
    name="movenext",
    primary=KEYWORD,
    accent=ACCENT,
    error=BAD,
    foreground="#dde3ec",
    background="#11151c",
    surface="#1a202b",
    panel="#3a4456",
    variables={"quiet": QUIET},
)
