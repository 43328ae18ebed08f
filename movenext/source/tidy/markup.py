"""What Markdown, HTML and word processors do to code."""

import html
import json
import re
import unicodedata

from movenext.source.masking import masked
from movenext.source.paste import Edit, Paste
from movenext.source.text import Span
from movenext.source.tidy.editing import lines_of, removal, with_note

_FENCE = r"""(?mx)
      (?: ```++ | ^[ \t]*+~~~++ ) (?: [ \t]*+([\w\#+-]++)[^\n;(){}`]*+$ | (?:csharp|cs)\b | c\# )?
    | \[/?code\b[^\]\n]*+\] | \{code:[\w\#]++\}
"""
_CSHARP_LABELS = r"(?:lang-)?(?:c|c#|cs|c-?sharp)|dotnet|razor|cshtml|diff|"
_ENDS_LIKE_CODE = r"(?m)[;{}][ \t]*+$"
_JSON_START = r'(?m)^[ \t]*+((?:\[\s*+)?\{)\s*+"[^"\n]*+"[ \t]*+:'
_ENTITY = r"&(?:lt|gt|amp|quot|apos|nbsp|hellip|[lr][sd]quo|#[0-9]{2,5}|#[xX][0-9a-fA-F]{2,4});"
_TAG = r"</?(?:pre|code|span|div|p|b|strong|em|i|mark|br)(?: [^<>\n]*+|/)?>"
_EMPHASIS = r"(?<![\w*])(\*\*\*?)(?=[^\s*])[^\n]{1,300}?(?<=[^\s*])(\1)(?!\*)"
_BACKTICKS = r"(?m)^[ \t]*+(`)[^`\n]++(`)[ \t]*+$|\A\s*+(`)[^`]++(`)\s*+\Z"
_LOOKALIKES = {"–": "-", "—": "--", "−": "-", "⇒": "=>", "≤": "<=", "≥": ">=", "≠": "!=", "×": "*", "\u037e": ";"}


def remove_fences(paste: Paste) -> Paste:
    """Fences in a paste are seldom valid Markdown: they share a line with code, or leave a last brace outside."""
    text = paste.text
    fences = list(re.finditer(_FENCE, text))
    edits = [(Span(*fence.span()), "") for fence in fences]
    if fences and len(fences) % 2 == 0:
        outside = 0
        for opener, closer in zip(fences[::2], fences[1::2], strict=True):
            edits += _prose_between(text, outside, opener.start())
            label, code = (opener[1] or "").lower(), masked(text[opener.end() : closer.start()])
            is_code = label or len(fences) == 2 or re.search(_ENDS_LIKE_CODE, code)
            if not (is_code and re.fullmatch(_CSHARP_LABELS, label)):
                edits.append(removal(text, opener.end(), closer.start()))
            outside = closer.end()
        edits += _prose_between(text, outside, len(text))
    return with_note(paste, edits, "Left out the fences, and what is not C# around them")


def _prose_between(text: str, start: int, end: int) -> list[Edit]:
    """The prose between two fences. Text that also holds code is left to a later step."""
    between = text[start:end]
    if re.search(_ENDS_LIKE_CODE, between) or re.search(
        r"(?m)^\s*+(?:public|private|protected|internal) .*[()]$", between
    ):
        return []
    return [removal(text, start, end)]


def remove_html(paste: Paste) -> Paste:
    code = masked(paste.text)
    is_razor = re.search(r"@(?:code|functions)\b", code)
    if not is_razor and re.search(r"</(?:pre|code|span|div|p|b|strong|em|i|mark)>|<br ?/?>", code):
        tags = [(Span(*tag.span()), "") for tag in re.finditer(_TAG, paste.text)]
        paste = with_note(paste, tags, "Removed HTML tags")
    if not re.search(_ENTITY, masked(paste.text)):
        return paste
    entities = [(Span(*entity.span()), html.unescape(entity[0])) for entity in re.finditer(_ENTITY, paste.text)]
    edits = [(span, char.replace("\n", " ").replace("\r", "")) for span, char in entities]
    return with_note(paste, edits, "Decoded HTML entities such as &lt;", lambda code: html.escape(code, quote=False))


def remove_elements(paste: Paste) -> Paste:
    """XAML or a project file beside the code, and placeholders such as `<do other stuff>`."""
    elements = re.finditer(r"(?m)^[ \t]*+</?[A-Za-z?][^;{}<>]*+>(?:[^;{}\n]*>)?[ \t]*+$", masked(paste.text))
    return with_note(paste, [removal(paste.text, *each.span()) for each in elements], "Left out markup that is not C#")


def remove_json(paste: Paste) -> Paste:
    """Settings, or a server's reply, on lines of their own. No C# starts with a brace, a string and a colon."""
    text, edits, end = paste.text, [], 0
    for opening in re.finditer(_JSON_START, text):
        if opening.start(1) >= end:
            try:
                _, end = json.JSONDecoder().raw_decode(text, opening.start(1))
            except json.JSONDecodeError as error:
                end = error.pos
            except RecursionError:
                break
            else:
                edits.append(removal(text, opening.start(1), end))
    code = masked(text)
    return with_note(paste, [edit for edit in edits if code[edit[0].start] in "[{"], "Left out JSON")


def remove_emphasis(paste: Paste) -> Paste:
    code = masked(paste.text)
    pairs = [*re.finditer(_EMPHASIS, code), *re.finditer(_BACKTICKS, code)]
    marks = {pair.span(group) for pair in pairs for group, mark in enumerate(pair.groups(), 1) if mark}
    marks |= {escape.span() for escape in re.finditer(r"\\(?=[_*<>\[\]])", code)}
    # Bold that runs over several lines, or whose end is inside a comment.
    for start, line in lines_of(code):
        if line.count("**") == 1 and (line.lstrip().startswith("**") or line.rstrip().endswith((";**", "}**"))):
            marks.add((start + line.index("**"), start + line.index("**") + 2))
    return with_note(paste, [(Span(*mark), "") for mark in marks], "Removed Markdown's marks from the code")


def straighten_punctuation(paste: Paste) -> Paste:
    text, code = paste.text, masked(paste.text)
    edits = []
    for string in re.finditer('"+', code):
        for offset in sorted({string.start(), string.end() - 1}):
            if text[offset] in "“”„‘’":
                edits.append((Span(offset, offset + 1), "'" if text[offset] in "‘’" else '"'))
    for match in re.finditer(f"[{''.join(_LOOKALIKES)}\uff01-\uff5e]", code):
        edits.append((Span(*match.span()), _LOOKALIKES.get(match[0]) or unicodedata.normalize("NFKC", match[0])))
    return with_note(paste, edits, "Replaced typographic quotes and punctuation with plain ones")
