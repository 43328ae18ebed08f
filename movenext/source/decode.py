"""Bytes to text."""

import codecs

from movenext.source.diagnostics import Diagnostic, SourceError

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_WINDOWS_CODE_PAGES = [f"cp{page}" for page in (*range(1250, 1259), 874, 932, 949, 950)] + ["gb18030"]
_SAMPLE = 4096


def decode(data: bytes) -> str:
    """Reads UTF-8, UTF-16, UTF-32 or a Windows code page. Raises `SourceError` for what is not text."""
    try:
        text = data.decode(_unicode_encoding(data))
    except UnicodeDecodeError:
        refuse_binary(data[:_SAMPLE].decode("latin-1"))
        text = data.decode(_code_page(data), "replace")
    refuse_binary(text)
    return text


def refuse_binary(text: str) -> None:
    sample = text[:_SAMPLE]
    controls = sum(sample.count(chr(code)) for code in (*range(9), *range(14, 26), *range(28, 32)))
    if controls > len(sample) // 50:
        raise SourceError(Diagnostic("this is binary data, not C# source text"))


def _unicode_encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Code is mostly ASCII, so in UTF-16 without a mark every other byte is zero.
    sample = data[:_SAMPLE]
    for high_bytes, encoding in ((sample[1::2], "utf-16-le"), (sample[::2], "utf-16-be")):
        if high_bytes.count(0) > len(high_bytes) * 0.7:
            return encoding
    return "utf-8"


def _code_page(data: bytes) -> str:
    # A few accents among ASCII letters are too little for a detector, which picks among Latin code pages at random.
    is_beyond_ascii = data.translate(bytes(128) + b"\1" * 128)
    if is_beyond_ascii.count(b"\1\1\1") * 12 < is_beyond_ascii.count(1) and _is_western(data):
        return "cp1252"
    from charset_normalizer import from_bytes

    telling_lines = b"\n".join(line for line in data.splitlines() if not line.isascii())
    best = from_bytes(telling_lines, cp_isolation=_WINDOWS_CODE_PAGES).best()
    return best.encoding if best else "cp1252"


def _is_western(data: bytes) -> bool:
    """Whether none of the bytes is one that Western text lacks, but that is a common letter in other code pages."""
    return not set(data) & set("³¹¥¾¼ðþÐÞýÝ".encode("cp1252") + b"\x81\x8d\x8f\x90\x9d\x9a\x9e\x9f")
