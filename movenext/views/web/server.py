"""The playground's server: one page, and one route that hands questions to the workers."""

import asyncio
import socket
from contextlib import suppress

import msgspec
import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from movenext.source.limits import Limits
from movenext.views.web.guards import LOOPBACK, OwnPageOnly
from movenext.views.web.messages import Job, Question, question_in
from movenext.views.web.page import Page
from movenext.views.web.pool import Allowance, Pool

LARGEST_BODY = 256_000
_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin"}


class Playground(uvicorn.Server):
    """Listens from the moment that it is made, so a browser can be sent to `url` at once."""

    def __init__(self, page: Page, port: int, limits: Limits, allowance: Allowance) -> None:
        """Port 0 takes any free one. Raises `OSError` if the port cannot be had."""
        self._listener = socket.create_server((LOOPBACK, port))
        # asyncio does this only for a socket that it makes itself. Without it a short reply can wait 40 ms for an ACK.
        self._listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        port = self._listener.getsockname()[1]
        self.url = f"http://{LOOPBACK}:{port}/"
        self._page = page
        self._limits = limits
        self._pool = Pool(allowance)
        self._replies: set[asyncio.Future[bytes]] = set()
        app = Starlette(
            routes=[Route("/", self._show_page), Route("/answer", self._answer, methods=["POST"])],
            middleware=[Middleware(OwnPageOnly, port)],
        )
        super().__init__(uvicorn.Config(app, log_level="warning", lifespan="off", ws="none", server_header=False))

    def run_until_stopped(self) -> None:
        # uvicorn shuts down on Ctrl-C, and then raises it again.
        with suppress(KeyboardInterrupt):
            asyncio.run(self.serve([self._listener]))

    async def main_loop(self) -> None:
        async with self._pool:
            await super().main_loop()
        for reply in self._replies:
            reply.cancel()

    async def _show_page(self, _: Request) -> Response:
        policy = f"{self._page.policy}; frame-ancestors 'none'"
        return HTMLResponse(self._page.html, headers=_HEADERS | {"Content-Security-Policy": policy})

    async def _answer(self, request: Request) -> Response:
        reply = self._pool.submit(Job(await _question_of(request), self._limits))
        # With the body read, the only message left to come is that the page has dropped the question.
        dropped = asyncio.ensure_future(request.receive())
        dropped.add_done_callback(lambda _: reply.cancel())
        self._replies.add(reply)
        await asyncio.wait([reply])
        self._replies.remove(reply)
        dropped.cancel()
        if reply.cancelled():
            # A page that still wants its answer asks again until there is a server.
            raise HTTPException(503, "The server has been stopped.")
        return Response(reply.result(), headers=_HEADERS, media_type="application/json")


async def _question_of(request: Request) -> Question:
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > LARGEST_BODY:
                most = f"{LARGEST_BODY // 1000} KB"
                raise HTTPException(413, f"The playground takes up to {most}. `movenext explain` takes larger files.")
        return question_in(body)
    except (msgspec.DecodeError, UnicodeDecodeError, ClientDisconnect) as error:
        raise HTTPException(400, f"This request cannot be read: {error}") from None
