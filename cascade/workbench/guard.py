"""Lets through only the requests of the page that the user opened.

The token is the first segment of every path, so the page's relative addresses carry it. A cookie
would not do, since browsers send cookies to every port of a host. A browser is started with
a ticket that works only once, since other users of the machine can read its command line.
"""

from __future__ import annotations

from hmac import compare_digest

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LARGEST_REQUEST = 8_000_000
"""In bytes. It is many times the size of any grammar file or story."""
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
        "img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    """ASGI middleware that checks the host, the origin, the token and the size of each request."""

    def __init__(self, app: ASGIApp, token: str, port: int, ticket: str = "") -> None:
        self._app = app
        self._token = token
        self._ticket = ticket
        self._hosts = {f"127.0.0.1:{port}", f"localhost:{port}"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        answer = self._own_answer(scope) or self._app
        await answer({**scope, "root_path": f"/{self._token}"}, receive, send_with_headers)

    def _own_answer(self, scope: Scope) -> Response | None:
        """A refusal, a redirection, or `None` for a request that may go on."""
        headers = Headers(scope=scope)
        host, origin = headers.get("host"), headers.get("origin")
        if host not in self._hosts:
            return PlainTextResponse("The workbench answers only to its own address.", 403)
        if origin != f"http://{host}" and (origin is not None or scope["method"] != "GET"):
            return PlainTextResponse("The workbench answers only its own page.", 403)
        token = scope["path"].removeprefix("/").partition("/")[0].encode(errors="replace")
        if self._ticket and compare_digest(token, self._ticket.encode()):
            self._ticket = ""
            return RedirectResponse(f"/{self._token}/")
        if not compare_digest(token, self._token.encode()):
            return PlainTextResponse("Open the whole address that the workbench printed.", 403)
        # The server holds a body to its stated length, so only one without a length could grow.
        if "transfer-encoding" in headers:
            return PlainTextResponse("A request must state its length.", 411)
        if int(headers.get("content-length", 0)) > LARGEST_REQUEST:
            return PlainTextResponse(f"A request may have {LARGEST_REQUEST:,} bytes at most.", 413)
        return None
