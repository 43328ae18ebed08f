"""Only the playground's own page may talk to the server. Any site that the user visits can try to."""

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

LOOPBACK = "127.0.0.1"
_HTTP_PORT = 80


class OwnPageOnly:
    """Refuses requests from anywhere but the playground's page.

    A foreign `Host` is a DNS rebinding attack, and a foreign `Origin` is another site's script.
    """

    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app = app
        names = (LOOPBACK, "localhost")
        self._hosts = {f"{name}:{port}" for name in names} | set(names if port == _HTTP_PORT else ())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(Headers(scope=scope)) if scope["type"] == "http" else None
        await (PlainTextResponse(refusal, 403) if refusal else self._app)(scope, receive, send)

    def _refusal(self, headers: Headers) -> str | None:
        host = headers.get("host", "").lower()
        if host not in self._hosts:
            return "The playground answers only at its own address."
        if headers.get("origin") not in (None, f"http://{host}"):
            return "The playground answers only its own page."
        return None
