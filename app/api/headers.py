"""The security headers of every response. A route that sets one itself prevails."""

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send


class SecurityHeaders:
    def __init__(self, app: ASGIApp, public_origin: str | None) -> None:
        self._app = app
        # Links name the public URL even when the page was opened at another address.
        own = f"'self' {public_origin or ''}".strip()
        self._policy = (
            f"default-src {own}; img-src {own} data: blob:; media-src {own} data: blob:; "
            "style-src-attr 'unsafe-inline'; object-src 'none'; base-uri 'none'; form-action 'self'"
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                framing = "" if scope["path"].startswith("/embed/") else "; frame-ancestors 'none'"
                headers = MutableHeaders(scope=message)
                headers.setdefault("Content-Security-Policy", self._policy + framing)
                headers.setdefault("X-Content-Type-Options", "nosniff")
                headers.setdefault("Referrer-Policy", "same-origin")
                # No proxy may keep a copy, and browsers ask again: a link may have been revoked.
                headers.setdefault("Cache-Control", "private, no-cache")
            await send(message)

        await self._app(scope, receive, send_with_headers)
