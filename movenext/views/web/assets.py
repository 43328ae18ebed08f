"""A page's one style sheet and one script, joined from their files, and the policy that allows only those two."""

import re
from base64 import b64encode
from hashlib import sha256
from importlib.resources import files

_FOLDER = files("movenext") / "templates" / "web"
_STYLES = ("theme", "controls", "report", "code", "state", "dock", "layout")
_IMPORT = re.compile(r'^import .* from "\./(.*)";\n', re.MULTILINE)


def style() -> str:
    return "\n".join((_FOLDER / "styles" / f"{name}.css").read_text("utf-8") for name in _STYLES)


def script(entry: str) -> str:
    """Each module after those that it imports. They share one scope, so no two may declare the same name."""
    modules: dict[str, str] = {}

    def add(name: str) -> None:
        if name not in modules:
            text = (_FOLDER / "scripts" / name).read_text("utf-8")
            for imported in _IMPORT.findall(text):
                add(imported)
            modules[name] = _IMPORT.sub("", text)

    add(entry)
    return "\n".join(modules.values())


def content_security_policy(style: str, script: str, may_connect: bool) -> str:
    directives = [
        "default-src 'none'",
        f"style-src {_hash(style)}",
        f"script-src {_hash(script)}",
        "img-src data:",
        "base-uri 'none'",
        "form-action 'none'",
        "require-trusted-types-for 'script'",
    ]
    return "; ".join([*directives, "connect-src 'self'"] if may_connect else directives)


def _hash(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
