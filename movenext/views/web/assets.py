"""The bundled script and style sheet that a page holds inline, and the policy that allows only those."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from importlib.resources import files

from movenext.source.diagnostics import Diagnostic, SourceError

_BUILT = files("movenext") / "templates" / "web" / "built"


def built(name: str) -> str:
    if not (_BUILT / name).is_file():
        message = "the page has not been built in this clone; run `pip install -e .` or `python web/bundle.py`"
        raise SourceError(Diagnostic(message, cause="usage"))
    return (_BUILT / name).read_text("utf-8")


def content_security_policy(script: str, nonce: str, allowed: Sequence[str]) -> str:
    """CodeMirror writes a style sheet of its own as it starts, so styles go by a nonce and not by their hash."""
    directives = [
        "default-src 'none'",
        f"style-src 'nonce-{nonce}'",
        f"script-src 'sha256-{digest(script)}'",
        "img-src data:",
        "base-uri 'none'",
        "form-action 'none'",
    ]
    return "; ".join([*directives, *allowed])


def digest(text: str) -> str:
    return b64encode(sha256(text.encode()).digest()).decode()
