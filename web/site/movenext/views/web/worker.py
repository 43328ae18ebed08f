"""What the browser's worker calls for each question."""

import gc

import msgspec

from movenext.platform.tuning import tuned
from movenext.source.limits import Limits
from movenext.views.web.messages import Job, failed, question_in
from movenext.views.web.replies import reply_to

_LIMITS = Limits(source_size=256_000, nesting=200)
"""Deeper code would not fit a browser's stack."""


@tuned()
def reply(question: str) -> str:
    try:
        return reply_to(Job(question_in(question), _LIMITS)).decode()
    except msgspec.DecodeError as error:
        return failed(f"This question cannot be read: {error}").decode()


def rest() -> None:
    """While nobody is waiting."""
    gc.collect()
