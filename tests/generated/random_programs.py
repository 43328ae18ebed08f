"""Seeded random async methods. Each logs its side effects on one line, so any change of order shows."""

import random
from dataclasses import dataclass, replace
from pathlib import Path

SUPPORT = (Path(__file__).parent / "Support.cs").read_text("utf-8")
SAMPLE_OUTPUT = Path(__file__).parent / "sample.txt"
"""What `sample()` prints on .NET."""


def sample():
    return program("sample", 25)


def program(seed, methods):
    """A whole program that runs `methods` random methods in turn."""
    declarations = [_Method(f"{seed}/{index}").write(f"M{index}") for index in range(methods)]
    calls = [f'await Report("{seed}/{index}", M{index});' for index in range(methods)]
    main = f"static async Task Main()\n{_braces(calls)}"
    return f"{SUPPORT}\nclass Program : Support\n{_braces([main, *declarations])}\n"


def _braces(lines):
    return "{\n" + "".join(f"    {line}\n" for text in lines for line in text.split("\n")) + "}"


@dataclass(frozen=True)
class _Place:
    """What may be written here."""

    depth: int
    readable: tuple = ("x", "y")
    writable: tuple = ("x", "y")
    jumps: tuple = ()
    can_await: bool = True
    can_return: bool = True
    can_rethrow: bool = False
    can_yield: bool = False
    is_iterator: bool = False

    def inner(self, **changes):
        return replace(self, depth=self.depth - 1, **changes)

    def seeing(self, name, writable=False):
        return replace(self, readable=(*self.readable, name), writable=self.writable + (name,) * writable)

    def in_function(self, parameter, can_await):
        inner = _Place(min(self.depth - 1, 1), self.readable, self.writable, can_await=can_await)
        return inner.seeing(parameter, writable=True)


class _Method:
    def __init__(self, seed):
        # Only `random()` is promised to give the same numbers in every version of Python.
        self.random = random.Random(seed).random
        self.names = 0

    def pick(self, *options):
        return options[int(self.random() * len(options))]

    def number(self, below=10):
        return int(self.random() * below)

    def name(self, prefix):
        self.names += 1
        return f"{prefix}{self.names}"

    def write(self, name):
        is_iterator = self.random() < 0.2
        place = _Place(self.pick(2, 2, 3), can_yield=is_iterator, is_iterator=is_iterator)
        start = "var box = new Box(); int[] array = { 1, 2, 3 }; Pair pair = default; int y = Log(2);"
        end = "yield return x + y;" if is_iterator else "return x + y + box.Field + array[1] + pair.A + pair.B;"
        returns = "IAsyncEnumerable<int>" if is_iterator else self.pick("Task<int>", "Task<int>", "ValueTask<int>")
        return f"static async {returns} {name}(int x)\n{_braces([start, *self.statements(place, 2), end])}"

    # Expressions

    def value(self, place, depth=None):
        depth = self.pick(1, 1, 2) if depth is None else depth
        if depth <= 0:
            return self.pick(str(self.number()), *place.readable[-4:], *self.pick(["box.Field"], ["pair.A"], []))

        def v():
            return self.value(place, depth - 1 - self.number(2))

        def c():
            return self.condition(place, depth - 1)

        def awaited():
            return f"await {self.pick('Later', 'Later', 'Now', 'Cheap', 'Inline', 'Boxed')}({v()})"

        forms = [
            lambda: f"Log({v()})",
            lambda: f"({v()} {self.pick('+', '-', '^')} {v()})",
            lambda: f"({c()} ? {v()} : {v()})",
            lambda: f"({self.target(place, depth - 1)} {self.pick('=', '+=', '-=')} {v()})",
            lambda: f"{self.pick(*place.writable)}++",
            lambda: self.pick("Both({}, {})", "Both(second: {}, first: {})").format(v(), v()),
            lambda: f"Add(ref {self.pick(*place.writable, 'box.Field', 'array[1]', 'pair.B')}, {v()})",
            lambda: f"pair.Bump({v()})",
            lambda: f"(Maybe({v()})?.Plus({v()}) ?? {v()})",
            lambda: f"(Log({v()}) switch {{ < 2 => {v()}, < 6 when {c()} => {v()}, _ => {v()} }})",
            lambda: f'Text($"{{({v()})}}:{{({v()})}}")',
            lambda: f"new Box {{ Field = {v()}, Property = {v()} }}.Field",
            lambda: f"new[] {{ {v()}, {v()} }}[1]",
            lambda: f"({v()}, {v()}).Item1",
            lambda: f"Risky({v()})",
        ]
        return self.pick(*forms, *([lambda: f"({awaited()})"] * 9 if place.can_await else []))()

    def target(self, place, depth):
        index = f"array[{self.value(place, depth)} & 1]"
        return self.pick(*place.writable[-3:], "box.Field", "box.Property", "pair.A", index)

    def condition(self, place, depth=1):
        if depth > 0 and self.random() < 0.4:
            left, right = self.condition(place, depth - 1), self.condition(place, depth - 1)
            return self.pick(f"({left} && {right})", f"({left} || {right})", f"!({left} && {right})")
        return self.pick("Even({})", "Log({}) > 3", "!Even({})").format(self.value(place, depth))

    # Statements

    def statements(self, place, count=None):
        lines = []
        for _ in range(count or self.pick(1, 1, 2)):
            if self.random() < 0.3:
                name = self.name("v")
                lines.append(f"int {name} = {self.value(place)};")
                place = place.seeing(name, writable=True)
            lines.append(self.statement(place))
        return lines

    def block(self, place, *first):
        return _braces([*first, *self.statements(place)])

    def statement(self, place):
        if place.depth <= 0 or self.random() < 0.25:
            return self.simple(place)
        forms = [self.if_, self.pattern, self.loop, self.foreach, self.switch, self.using, self.goto, self.function]
        return self.pick(*forms, self.try_, self.try_, self.try_)(place)

    def simple(self, place):
        exits = [*place.jumps, *place.jumps, f"throw new {self.pick('Oops', 'Worse')}({self.value(place, 1)});"]
        if place.can_return:
            exits.append("yield break;" if place.is_iterator else f"return {self.value(place)};")
        if place.can_rethrow:
            exits += ["throw;"] * 2
        return self.pick(
            f"Log({self.value(place, 2)});",
            f"{self.target(place, 1)} {self.pick('=', '+=')} {self.value(place)};",
            *[f"if ({self.condition(place, 0)}) {self.pick(*exits)}"] * 2,
            f"Keep(() => {self.pick(*place.readable[-3:])});",
            *([f"await Later({self.value(place, 1)});"] if place.can_await else []),
            *([f"yield return {self.value(place)};"] * 3 if place.can_yield else []),
        )

    def if_(self, place):
        otherwise = self.pick("", f"\nelse\n{self.block(place.inner())}")
        return f"if ({self.condition(place)})\n{self.block(place.inner())}{otherwise}"

    def pattern(self, place):
        name, subject = self.name("p"), self.value(place)
        matched, other = place.inner().seeing(name, writable=True), self.block(place.inner())
        test = self.pick(f"Wrap({subject}) is int {name}", f"TryHalve({subject}, out int {name})")
        if self.random() < 0.3:
            return f"if (Wrap({subject}) is not int {name})\n{other}\nelse\n{self.block(matched)}"
        return f"if ({test}{self.pick('', f' && {self.condition(matched, 1)}')})\n{self.block(matched)}\nelse\n{other}"

    def loop_body(self, place, counter):
        gotos = tuple(jump for jump in place.jumps if jump.startswith("goto"))
        return self.block(place.inner(jumps=(*gotos, "break;", "continue;")).seeing(counter))

    def loop(self, place):
        i = self.name("i")
        body, also = self.loop_body(place, i), self.pick("", f" && {self.condition(place, 1)}")
        return self.pick(
            f"for (int {i} = 0; {i} < 2{also}; {i}++{self.pick('', f', Log({self.value(place, 1)})')})\n{body}",
            f"int {i} = 0;\nwhile ({i}++ < 2{also})\n{body}",
            f"int {i} = 0;\ndo\n{body}\nwhile (++{i} < 2{also});",
        )

    def foreach(self, place):
        item, first = self.name("item"), self.value(place, 1)
        sources = [("", f"new[] {{ {first}, 4 }}"), ("", f"new List<int> {{ 1, {first} }}"), ("", f"Items({first})")]
        keyword, source = self.pick(*sources, *([("await ", f"Stream({first})")] * 2 if place.can_await else []))
        return f"{keyword}foreach (int {item} in {source})\n{self.loop_body(place, item)}"

    def switch(self, place):
        name, inner = self.name("n"), place.inner(jumps=(*place.jumps, "break;"))
        guarded = inner.seeing(name)
        sections = [
            f"case 0:\n{self.block(inner)}\n{self.pick('break;', 'goto case 1;', 'goto default;')}",
            f"case 1:\n{self.block(inner)}\nbreak;",
            f"case int {name} when {self.condition(guarded, 1)}:\n{self.block(guarded)}\nbreak;",
            f"default:\n{self.simple(inner)}\nbreak;",
        ]
        return f"switch (Log({self.value(place)}) & 3)\n{_braces(sections)}"

    def using(self, place):
        keyword = self.pick("using", "await using") if place.can_await else "using"
        resource = f"var {self.name('r')} = new Resource({self.value(place, 1)})"
        if self.random() < 0.4:
            return self.block(place.inner(), f"{keyword} {resource};")
        return f"{keyword} ({resource})\n{self.block(place.inner())}"

    def goto(self, place):
        label = self.name("label")
        if self.random() < 0.3:
            turns = self.name("turns")
            return f"int {turns} = 0;\n{label}:\n{self.block(place.inner())}\nif ({turns}++ < 1) goto {label};"
        return f"{self.block(place.inner(jumps=(*place.jumps, f'goto {label};')))}\n{label}: Log(0);"

    def function(self, place):
        name, parameter = self.name("f"), self.name("a")
        is_async = place.can_await and self.random() < 0.6
        inner = place.in_function(parameter, is_async)
        body = _braces([*self.statements(inner), f"return {self.value(inner, 1)};"])
        modifier, returns = ("async ", "Task<int>") if is_async else ("", "int")
        declaration = self.pick(
            f"Func<int, {returns}> {name} = {modifier}{parameter} =>\n{body};",
            f"{modifier}{returns} {name}(int {parameter})\n{body}",
        )
        return f"{declaration}\nLog({'await ' * is_async}{name}({self.value(place, 1)}));"

    def try_(self, place):
        kinds = self.pick([], [], ["Oops"], ["Trouble"], ["Oops", "Trouble"], ["Worse", "Oops"])
        inner = place.inner(can_yield=place.can_yield and not kinds)
        risk = self.pick("", f"if ({self.condition(inner, 0)}) throw new {self.pick('Oops', 'Worse')}(x);")
        parts = [f"try\n{_braces([*self.statements(inner), risk])}"]
        for kind in kinds:
            name = self.name("e")
            handler = place.inner(can_yield=False, can_rethrow=True).seeing(f"{name}.Code")
            when = self.pick("", "", f" when ({self.condition(replace(handler, can_await=False), 1)})")
            parts.append(f"catch ({kind} {name}){when}\n{self.block(handler)}")
        if not kinds or self.random() < 0.4:
            cleanup = place.inner(jumps=(), can_return=False, can_rethrow=False, can_yield=False)
            parts.append(f"finally\n{self.block(cleanup)}")
        return "\n".join(parts)
