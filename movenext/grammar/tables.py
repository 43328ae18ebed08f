"""The LALR tables of csharp.lark. They come with the package, and are built again only if the grammar is edited.

Lark's own cache is a pickle that takes longer to load than a snippet takes to explain. These are plain data, and a
state is unpacked only when the parser first reaches it.
"""

from pathlib import Path
from zlib import crc32

from msgspec import Raw, Struct, msgpack

GRAMMAR = Path(__file__).with_name("csharp.lark")


class Production(Struct, array_like=True):
    origin: str
    size: int
    builder: str | None
    """The function that makes the node, or None to pass the one symbol on."""
    absent: list[int]
    """Where the function's arguments are None, for optional symbols that this production leaves out."""


class Tables(Struct, array_like=True):
    symbols: list[str]
    """Keywords and punctuation go by their text, and rules are in angle brackets."""
    productions: list[Production]
    rows: list[Raw]
    """For each state, its symbols and their actions: a state to shift to, or the complement of a production."""
    start_state: int
    end_state: int


def load_tables() -> Tables:
    shipped = GRAMMAR.with_name(_file_name())
    if shipped.exists():
        return msgpack.decode(shipped.read_bytes(), type=Tables)
    from movenext.platform.cache import cached

    return msgpack.decode(cached(shipped.name, _generate), type=Tables)


def write_tables(folder: Path) -> Path:
    """Builds the tables for packaging. The file belongs beside the grammar."""
    path = folder / _file_name()
    path.write_bytes(_generate())
    return path


def _file_name() -> str:
    """A file name that changes with the grammar, and with the code that defines the format."""
    sources = (GRAMMAR, Path(__file__), GRAMMAR.with_name("generation.py"))
    return f"grammar-{crc32(b''.join(map(Path.read_bytes, sources))):08x}.tables"


def _generate() -> bytes:
    from movenext.grammar import generation

    return msgpack.encode(generation.build_tables())
