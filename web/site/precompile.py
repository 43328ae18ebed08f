"""Makes the site's two archives from `/work/packages`. They hold bytecode, since compiling takes a browser seconds."""

import gzip
import marshal
import re
import sys
from collections.abc import Iterable, Iterator
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from io import BytesIO
from pathlib import Path
from pkgutil import walk_packages
from zipfile import ZipFile, ZipInfo

WORK = Path("/work")
PACKAGES = WORK / "packages"
STANDARD_LIBRARY = next(path for path in sys.path if path.endswith(".zip"))
NEVER_USED = re.compile(
    r"(_pyrepl|email|http|multiprocessing|unittest|wsgiref|xml|xmlrpc)/|(doctest|pdb|pydoc|mailbox|(ftp|imap|smtp)lib)\.py"
    r"|encodings/(big5|cp(?!437)|euc|gb|iso|koi8|mac_|shift_jis)"
)
READ_AS_SOURCE = ("movenext/grammar/tables.py", "movenext/grammar/generation.py")
"""The parser tables are named after these."""
LAYERS = ("analysis", "binding", "frameworks", "library", "source", "stacks")
VIEWS = ("web.worker", "web.tools", "web.stacks", "diagrams.states")
"""These are imported here, so a dependency that a browser lacks fails the build."""

File = tuple[str, bytes]


def compiled(name: str, source: bytes) -> File:
    """The header's flags and the source's time and size are zero: there is no source to check against."""
    return f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(compile(source, name, "exec", dont_inherit=True))


def packages() -> Iterator[File]:
    for path in sorted(filter(Path.is_file, PACKAGES.rglob("*"))):
        name, content = path.relative_to(PACKAGES).as_posix(), path.read_bytes()
        yield compiled(name, content) if path.suffix == ".py" and name not in READ_AS_SOURCE else (name, content)


def standard_library() -> Iterator[File]:
    """Bytecode is larger than source, so only the modules that movenext loads are compiled."""
    sys.path.insert(0, str(PACKAGES))
    sys.dont_write_bytecode = True
    for view in VIEWS:
        import_module(f"movenext.views.{view}")
    for layer in LAYERS:
        for module in walk_packages([str(PACKAGES / "movenext" / layer)], f"movenext.{layer}."):
            import_module(module.name)
    used = {getattr(module, "__file__", None) for module in sys.modules.values()}
    with ZipFile(STANDARD_LIBRARY) as whole:
        for name in whole.namelist():
            if f"{STANDARD_LIBRARY}/{name}" in used:
                yield compiled(name, whole.read(name))
            elif not NEVER_USED.match(name):
                yield name, whole.read(name)


def pack(name: str, files: Iterable[File]) -> None:
    """A zip that is gzipped as a whole. That is smaller, and the browser inflates it faster than Python would."""
    stored = BytesIO()
    with ZipFile(stored, "w") as archive:
        for path, content in files:
            archive.writestr(ZipInfo(path), content)
    (WORK / f"{name}.packed").write_bytes(gzip.compress(stored.getvalue(), mtime=0))


pack("packages", packages())
pack("python_stdlib", standard_library())
