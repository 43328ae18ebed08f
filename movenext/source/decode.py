"""Bytes to text."""

import locale
import math

from charset_normalizer import from_bytes

from movenext.source.diagnostics import Diagnostic, SourceError

_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_OTHER_SCRIPTS = ["cp1251", "cp1253", "cp932", "gb18030"]
_WESTERN = ["cp1252", "cp1254"]


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str | None]:
    """The text, and the code page if one had to be guessed."""
    if encoding:
        try:
            return data.decode(encoding), None
        except (LookupError, ValueError) as error:
            raise SourceError(Diagnostic(f"cannot read this file as {encoding}: {error}")) from None
    # A few accents in a file of code are too little to tell Latin code pages apart, and cp1250 would win every tie.
    # So the likeliest is offered: on Windows the one that its editors save in.
    own = locale.getencoding()
    code_pages = [own] if own.startswith("cp") else _WESTERN
    candidates = _UNICODE + _OTHER_SCRIPTS + code_pages
    matches = from_bytes(data, cp_isolation=candidates, threshold=math.inf, preemptive_behaviour=False)
    # The matches are ranked by likeness to prose, which code lacks. Only UTF-16 is valid UTF-8 by chance.
    best = max(matches, key=lambda match: "utf_8" in match.could_be_from_charset and 0 not in data, default=None)
    if best is None or (best.encoding not in _UNICODE and 0 in data):
        raise SourceError(Diagnostic("this is binary data, or text in an unknown encoding; save it as UTF-8"))
    return str(best), None if best.encoding in _UNICODE else best.encoding
