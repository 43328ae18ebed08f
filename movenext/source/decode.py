"""Bytes to text."""

import locale
import math
from contextlib import suppress

from movenext.source.diagnostics import Diagnostic, SourceError

_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_CODE_PAGES = ["cp1252", "cp1254", "cp1251", "cp1253", "cp932", "gb18030"]
"""cp1250 is left out: a few accents are too little to tell it from cp1252, and it would win every tie."""


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str | None]:
    """The text, and the code page if one had to be guessed."""
    if encoding:
        try:
            return data.decode(encoding), None
        except (LookupError, ValueError) as error:
            raise SourceError(Diagnostic(f"cannot read this file as {encoding}: {error}")) from None
    # Only UTF-16 and UTF-32 are valid UTF-8 by chance, and code in either holds zero bytes.
    if 0 not in data:
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig"), None
    from charset_normalizer import from_bytes

    # Windows has a code page of its own, in which its editors save.
    own = locale.getencoding()
    candidates = _UNICODE + ([own] if own.startswith("cp") else _CODE_PAGES)
    best = from_bytes(data, cp_isolation=candidates, threshold=math.inf, preemptive_behaviour=False).best()
    if best is None or (best.encoding not in _UNICODE and 0 in data):
        raise SourceError(Diagnostic("this is binary data, or text in an unknown encoding; save it as UTF-8"))
    return str(best), None if best.encoding in _UNICODE else best.encoding
