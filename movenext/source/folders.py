"""Finding the files under a folder that a build would see."""

from collections.abc import Iterator
from pathlib import Path

from pathspec import GitIgnoreSpec

_NEVER_SOURCE = ("bin", "obj", "node_modules")

_Rules = list[tuple[Path, GitIgnoreSpec]]
"""Each `.gitignore` that applies, with its folder, the outermost first."""


def files_under(folder: Path, suffixes: tuple[str, ...]) -> Iterator[Path]:
    """The files in a fixed order. Leaves out build output, hidden and linked folders, and what git ignores."""
    rules = [rule for parent in reversed(parents_in_repository(folder)) for rule in _rules_of(parent)]
    # A folder that was asked for is read even if it is ignored as a whole.
    return _walk(folder, suffixes, [rule for rule in rules if not _is_ignored(folder, "/", [rule])])


def parents_in_repository(path: Path) -> list[Path]:
    """From the nearest up to the root of its git repository. None where it is in no repository."""
    folders = [path, *path.parents]
    return next((folders[1 : at + 1] for at, folder in enumerate(folders) if (folder / ".git").exists()), [])


def _walk(folder: Path, suffixes: tuple[str, ...], rules: _Rules) -> Iterator[Path]:
    rules = rules + _rules_of(folder)
    try:
        entries = sorted(folder.iterdir())
    except OSError:
        # Whoever reads it says why it cannot be read.
        yield folder
        return
    for path in entries:
        if not path.is_dir():
            if path.suffix.lower() in suffixes and not _is_ignored(path, "", rules):
                yield path
        elif not (path.name.lower() in _NEVER_SOURCE or path.name.startswith(".") or path.is_symlink()):
            if not _is_ignored(path, "/", rules):
                yield from _walk(path, suffixes, rules)


def _rules_of(folder: Path) -> _Rules:
    try:
        lines = (folder / ".gitignore").read_text("utf-8-sig", errors="replace").splitlines()
        return [(folder, GitIgnoreSpec.from_lines(lines))]
    except (OSError, ValueError):
        return []


def _is_ignored(path: Path, ending: str, rules: _Rules) -> bool:
    verdicts = (spec.check_file(path.relative_to(base).as_posix() + ending).include for base, spec in reversed(rules))
    return next((verdict for verdict in verdicts if verdict is not None), False)
