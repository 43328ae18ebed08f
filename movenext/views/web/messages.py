"""What the page asks, and how the reply is spelled. Both go as JSON, to a server's worker or to a browser's."""

import json
from typing import Literal

import msgspec
from msgspec import Struct

from movenext.source.limits import Limits


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    """The `Options` that the page has controls for."""

    host: str | None = None
    framework: str | None = None
    entry: str | None = None
    cores: int | None = None
    assume: tuple[str, ...] = ()
    debug: bool = False


class _AboutSnippet(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag_field="ask"):
    text: str
    settings: Settings = Settings()


class Explain(_AboutSnippet, frozen=True, tag="explain"):
    is_patient: bool = False
    """Asks for the steps even of a long run."""


class Draw(_AboutSnippet, frozen=True, tag="draw"):
    kind: str
    format: Literal["svg", "mermaid"] = "svg"


class Explore(_AboutSnippet, frozen=True, tag="explore"):
    seconds: float


class Replay(_AboutSnippet, frozen=True, tag="replay"):
    """Asks for the steps of one result of a search."""

    entry: int
    schedule: str


class LoadTest(_AboutSnippet, frozen=True, tag="load"):
    requests: int
    rate: float | None = None


class ReadStack(_AboutSnippet, frozen=True, tag="stack"):
    trace: str


Question = Explain | Draw | Explore | Replay | LoadTest | ReadStack


class Job(Struct, frozen=True):
    question: Question
    limits: Limits


def question_in(message: bytes | bytearray | str) -> Question:
    question: Question = msgspec.json.decode(message, type=Question)
    return question


def encode(value: object) -> bytes:
    """One line of JSON."""
    try:
        return msgspec.json.encode(value)
    except UnicodeEncodeError:
        # A C# string can hold half of a surrogate pair, which only an escape can spell.
        return json.dumps(msgspec.to_builtins(value)).encode()


def answered(answer: object) -> bytes:
    return encode({"answer": answer})


def failed(reason: str) -> bytes:
    return encode({"failure": reason})
