"""`Random` and `Guid`. A seeded `Random` gives .NET's own sequence; everything else is the same in each run."""

import re

from movenext.library.declaration import declare
from movenext.library.system.arguments import Checked, non_negative, out_of_range, require
from movenext.library.system.numbers import try_parsing
from movenext.library.system.scalars import comparable_interfaces, declare_scalar
from movenext.runtime import current_world
from movenext.semantics import core
from movenext.semantics.types import Type
from movenext.values.arithmetic import convert
from movenext.values.equality import Scalar
from movenext.values.exceptions import FORMAT, thrown
from movenext.values.numbers import Byte, Long
from movenext.values.objects import Array, Mutable

_LARGEST = 2**31 - 1
_STATE_SIZE = 55
_GOLDEN_RATIO = 161803398
_SHARED_SEED = 1

random = declare("System", "class Random")
checked = Checked(random)


class Random(Mutable):
    """Knuth's subtractive generator."""

    def __init__(self, type: Type = random.type, seed: int = _SHARED_SEED) -> None:
        self.type = type
        self._state = state = [0] * _STATE_SIZE
        state[-1] = previous = _GOLDEN_RATIO - min(abs(seed), _LARGEST)
        current = 1
        for step in range(1, _STATE_SIZE):
            state[21 * step % _STATE_SIZE - 1] = current
            previous, current = current, self._difference(previous, current)
        for place in [*range(_STATE_SIZE)] * 4:
            state[place] = self._difference(state[place], state[(place + 31) % _STATE_SIZE])
        self._place = -1

    @staticmethod
    def _difference(left: int, right: int) -> int:
        difference = (left - right + 2**31) % 2**32 - 2**31
        return difference + _LARGEST if difference < 0 else difference

    def next(self) -> int:
        self._place = place = (self._place + 1) % _STATE_SIZE
        number = self._difference(self._state[place], self._state[(place + 21) % _STATE_SIZE])
        self._state[place] = number = min(number, _LARGEST - 1)
        return number

    def next_double(self) -> float:
        return self.next() * (1.0 / _LARGEST)

    def next_long(self, size: int) -> int:
        bits = (size - 1).bit_length()
        while size > 1:
            number = below(self, 2**22) | below(self, 2**22) << 22 | below(self, 2**20) << 44
            if number >> 64 - bits < size:
                return number >> 64 - bits
        return 0


@random.member("static Random Shared { get; }")
def shared() -> Random:
    return current_world().state(Random)


@random.member("virtual int Next(int maxValue)")
def below(random: Random, limit: int) -> int:
    non_negative(limit, "maxValue")
    return int(random.next_double() * limit)


def _check_bounds(low: int, high: int) -> None:
    if low > high:
        raise out_of_range("minValue", "'minValue' cannot be greater than maxValue.")


@random.member("virtual int Next(int minValue, int maxValue)")
def between(random: Random, low: int, high: int) -> int:
    _check_bounds(low, high)
    if high - low <= _LARGEST:
        return low + below(random, high - low)
    signed = random.next() * (1 if random.next() % 2 else -1)
    return low + int((signed + _LARGEST - 1) / (2 * _LARGEST - 1) * (high - low))


@random.member("virtual long NextInt64(long minValue, long maxValue)")
def long_between(random: Random, low: int, high: int) -> Long:
    _check_bounds(low, high)
    return Long(low + random.next_long(high - low))


@checked("virtual void NextBytes(byte[] buffer)")
def fill(random: Random, buffer: Array) -> None:
    buffer.items[:] = [Byte(random.next() % 256) for _ in buffer.items]


@checked("void Shuffle<T>(T[] values)")
def shuffle(random: Random, array: Array) -> None:
    items = array.items
    for place in range(len(items) - 1):
        other = between(random, place, len(items))
        items[place], items[other] = items[other], items[place]


random.member("Random()")(lambda type: Random(type, shared().next()))
random.member("Random(int Seed)")(Random)
random.member("virtual int Next()")(Random.next)
random.member("virtual double NextDouble()")(Random.next_double)
random.member("virtual float NextSingle()")(lambda random: convert(random.next_double(), core.FLOAT))
random.member("virtual long NextInt64()", "virtual long NextInt64(long maxValue)")(
    lambda random, limit=2**63 - 1: long_between(random, 0, limit)
)

guid = declare("System", f"struct Guid : IFormattable, {comparable_interfaces('Guid')}")
_HYPHENATED = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"


class Guid(Scalar):
    type = guid.type

    def __init__(self, bits: int) -> None:
        self.bits = bits

    @property
    def rank(self) -> int:
        return self.bits


@guid.member("static Guid NewGuid()")
def new_guid() -> Guid:
    digits = [f"{below(shared(), 16):x}" for _ in range(32)]
    digits[12], digits[16] = "4", "89ab"[int(digits[16], 16) % 4]
    return Guid(int("".join(digits), 16))


@guid.member("static Guid Parse(string input)")
def parse_guid(text: str) -> Guid:
    require(text, "input")
    if not re.fullmatch(rf"[0-9a-f]{{32}}|{_HYPHENATED}|\{{{_HYPHENATED}\}}|\({_HYPHENATED}\)", text.strip().lower()):
        raise thrown(FORMAT, "Unrecognized Guid format.")
    return Guid(int(text.strip().strip("{}()").replace("-", ""), 16))


def guid_text(guid: Guid, format: str | None) -> str:
    digits = f"{guid.bits:032x}"
    hyphenated = "-".join([digits[:8], digits[8:12], digits[12:16], digits[16:20], digits[20:]])
    forms = {"N": digits, "D": hyphenated, "B": f"{{{hyphenated}}}", "P": f"({hyphenated})"}
    if (text := forms.get((format or "D").upper())) is None:
        raise thrown(FORMAT, 'Format string can be only "D", "d", "N", "n", "P", "p", "B", "b", "X" or "x".')
    return text


declare_scalar(guid, guid_text)
guid.member("Guid(string g)")(lambda type, text: parse_guid(text))
guid.member("static Guid default()", "static Guid Empty { get; }")(lambda: Guid(0))
guid.member("static bool TryParse(string input, out Guid result)")(
    lambda text, result: try_parsing(lambda: parse_guid(text), Guid(0), result)
)
