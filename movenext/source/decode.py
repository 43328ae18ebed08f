"""Bytes to text."""

from charset_normalizer import from_bytes

from movenext.source.diagnostics import Diagnostic, SourceError

# Other Latin code pages are left out: a few accents in a file of code are too little to tell them from cp1252.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251", "cp932"]


def decode(data: bytes) -> str:
    best = from_bytes(data, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
    if best is None:
        raise SourceError(Diagnostic("this is binary data, or text in an unknown encoding; save it as UTF-8"))
    return str(best)
