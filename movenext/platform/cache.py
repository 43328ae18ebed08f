"""Data that is slow to make, kept in the user's cache folder. A cache that cannot be used only costs time."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from zlib import crc32

import platformdirs


def cached(name: str, make: Callable[[], bytes]) -> bytes:
    """The result of `make`, read from the cache if it is there. `name` must change whenever that result would."""
    path = platformdirs.user_cache_path("movenext", appauthor=False) / name
    with suppress(OSError):
        stored = path.read_bytes()
        if stored[4:] and stored[:4] == _checksum(stored[4:]):
            return stored[4:]
    data = make()
    with suppress(OSError):
        _store(path, _checksum(data) + data)
    return data


def _checksum(data: bytes) -> bytes:
    return crc32(data).to_bytes(4)


def _store(path: Path, data: bytes) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = path.with_suffix(f".{os.getpid()}")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
