"""`Regex` and its matches."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from movenext.library.collections.lists import List
from movenext.library.declaration import declare, declare_delegate, declare_enum
from movenext.library.system.arguments import Checked, require
from movenext.semantics import core
from movenext.values.objects import Delegate, Object, Value
from movenext.values.sequences import array_of
from movenext.values.strand import NotModeled, reserve

NAMESPACE = "System.Text.RegularExpressions"
_OPTIONS = {"None": 0, "IgnoreCase": 1, "Multiline": 2, "Compiled": 8, "Singleline": 16, "IgnorePatternWhitespace": 32}
_OPTIONS |= {
    "ExplicitCapture": 4,
    "RightToLeft": 64,
    "ECMAScript": 256,
    "CultureInvariant": 512,
    "NonBacktracking": 1024,
}
_FLAGS = {1: re.IGNORECASE, 2: re.MULTILINE, 16: re.DOTALL, 32: re.VERBOSE}
_UNMODELED_OPTIONS = 4 | 64 | 256
_ESCAPES = {r"\z": r"\Z", r"\Z": r"(?=\n?\Z)", r"\k": r"\g"}
_CLASS_SUBTRACTION = r"(?<!\\)\[[^\]]*-\["
_LETTERS = {"\t": "t", "\n": "n", "\r": "r", "\f": "f"}

declare_enum(NAMESPACE, "RegexOptions", flags=True, **_OPTIONS)
declare_delegate(NAMESPACE, "MatchEvaluator", "string", "Match match")
regex_type = declare(NAMESPACE, "class Regex")
group_type = declare(NAMESPACE, "class Group")
match_type = declare(NAMESPACE, "class Match : Group")
groups_type = declare(NAMESPACE, "class GroupCollection : List<Group>")
matches_type = declare(NAMESPACE, "class MatchCollection : List<Match>")
checked = Checked(regex_type)


class Group(Object):
    type = group_type.type

    def __init__(self, name: str = "", index: int = 0, text: str | None = None) -> None:
        self.name = name
        self.index = max(index, 0)
        self.success = text is not None
        self.text = text or ""


class Match(Group):
    type = match_type.type

    def __init__(self, groups: list[Group]) -> None:
        super().__init__("0", groups[0].index, groups[0].text if groups[0].success else None)
        self.groups = List(groups_type.type, group_type.type, groups)


class Regex(Object):
    type = regex_type.type

    def __init__(self, pattern: str, options: int = 0) -> None:
        from movenext.platform.patterns import compile_pattern

        self.pattern = pattern
        translated = re.sub(r"\\.", lambda escape: _ESCAPES.get(escape[0], escape[0]), pattern)
        compiled = compile_pattern(translated, re.RegexFlag(sum(flag for bit, flag in _FLAGS.items() if options & bit)))
        if compiled is None or options & _UNMODELED_OPTIONS or re.search(_CLASS_SUBTRACTION, pattern):
            raise NotModeled(f"the regular expression {pattern}")
        self._compiled = compiled
        # .NET numbers the named groups after the others.
        named = {number: name for name, number in self._compiled.groupindex.items()}
        numbers = sorted(range(self._compiled.groups + 1), key=lambda number: number in named)
        self._groups = [(named.get(number, str(place)), number) for place, number in enumerate(numbers)]

    def matches(self, text: str) -> Iterator[Match]:
        from movenext.platform.patterns import matches

        try:
            for found in matches(self._compiled, text):
                yield Match([Group(name, found.start(number), found[number]) for name, number in self._groups])
        except TimeoutError:
            raise NotModeled(f"matching {self.pattern}, which backtracks for too long") from None


def _find_group(groups: List, key: int | str) -> Group | None:
    return next((group for place, group in enumerate(groups.items) if str(key) in (str(place), group.name)), None)


def _substitute(match: Match, replacement: str) -> str:
    def expand(reference: re.Match[str]) -> str:
        if reference[0] == "$$":
            return "$"
        group = _find_group(match.groups, reference[1] or reference[2] or 0)
        return group.text if group else reference[0]

    return re.sub(r"\$(?:[$&]|([0-9]+)|\{(\w+)\})", expand, replacement)


def _pieces(expression: Regex, text: str, between: Callable[[Match], list[str]]) -> list[str]:
    """The text around the matches, with what `between` gives in place of each."""
    pieces, end = [], 0
    for match in list(expression.matches(text)):
        pieces += [text[end : match.index], *between(match)]
        end = match.index + len(match.text)
    reserve(sum(map(len, pieces)))
    return [*pieces, text[end:]]


def _replace(expression: Regex, text: str, replacement: str | Delegate) -> str:
    require(replacement, "evaluator")

    def replaced(match: Match) -> list[str]:
        return [_substitute(match, replacement) if isinstance(replacement, str) else replacement.invoke(match) or ""]

    return "".join(_pieces(expression, text, replaced))


def _split(expression: Regex, text: str) -> Value:
    pieces = _pieces(expression, text, lambda match: [group.text for group in match.groups.items[1:] if group.success])
    return array_of(core.STRING, pieces)


def _first(expression: Regex, text: str) -> Match:
    return next(expression.matches(text), None) or Match([Group("0")])


_OPERATIONS: tuple[tuple[str, str, Callable[..., Value]], ...] = (
    ("bool IsMatch", "", lambda expression, text: _first(expression, text).success),
    ("int Count", "", lambda expression, text: len([*expression.matches(text)])),
    ("Match Match", "", _first),
    (
        "MatchCollection Matches",
        "",
        lambda expression, text: List(matches_type.type, match_type.type, [*expression.matches(text)]),
    ),
    ("string[] Split", "", _split),
    ("string Replace", ", string replacement", _replace),
    ("string Replace", ", MatchEvaluator evaluator", _replace),
)
_SETTINGS = "RegexOptions options = 0, TimeSpan matchTimeout = default"
for _head, _extra, _operation in _OPERATIONS:
    checked(f"{_head}(string input{_extra})")(_operation)
    checked(f"static {_head}(string input, string pattern{_extra}, {_SETTINGS})")(
        lambda text, pattern, *rest, operation=_operation: operation(Regex(pattern, rest[-2]), text, *rest[:-2])
    )
checked(f"Regex(string pattern, {_SETTINGS})")(lambda type, pattern, options, timeout: Regex(pattern, options))
checked("static string Escape(string str)")(
    lambda text: re.sub(r"[\\*+?|{\[()^$.# \t\n\r\f]", lambda found: "\\" + _LETTERS.get(found[0], found[0]), text)
)
regex_type.member("override string ToString()")(lambda expression: expression.pattern)

group_type.member("bool Success { get; }")(lambda group: group.success)
group_type.member("string Name { get; }")(lambda group: group.name)
group_type.member("int Index { get; }")(lambda group: group.index)
group_type.member("int Length { get; }")(lambda group: len(group.text))
group_type.member("string Value { get; }", "override string ToString()")(lambda group: group.text)
match_type.member("GroupCollection Groups { get; }")(lambda match: match.groups)
groups_type.member("Group this[int groupnum] { get; }", "Group this[string groupname] { get; }")(
    lambda groups, key: _find_group(groups, key) or Group()
)
