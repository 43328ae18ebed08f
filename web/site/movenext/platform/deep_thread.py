"""A browser has no thread to give, so code runs on the worker's stack. The page ends a worker that runs away."""

from contextlib import AbstractContextManager, nullcontext

SHALLOW_PLACE: str | None = "a browser"


def is_current() -> bool:
    return True


def growing_at_most(size: int, holder: object) -> AbstractContextManager[None]:
    return nullcontext()
