"""What the page asks, and how the reply is spelled. The server passes both between the page and a worker."""

import json
from typing import Literal

import msgspec
from msgspec import Struct

from movenext.source.limits import Limits
from movenext.trace.subjects import HostName

DiagramKind = Literal["states", "sequence", "timeline", "waits"]


class Question(Struct, frozen=True, forbid_unknown_fields=True):
    text: str
    host: HostName | None = None
    is_patient: bool = False
    """Asks for the steps even of a long run."""
    kind: DiagramKind | None = None
    """Asks for a diagram, in place of everything else."""


class Job(Struct, frozen=True):
    question: Question
    limits: Limits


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
