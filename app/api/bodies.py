"""Request bodies: small unless a route streams them."""

from collections.abc import AsyncIterator

from fastapi import HTTPException, Request
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY_BYTES = 4 * 10**6
BLOCK_BYTES = 2**20
_LIMIT = "sightscreen.body_limit"


class BodyLimit:
    """Middleware. FastAPI would read a JSON body of any size into memory."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        limit = scope[_LIMIT] = [MAX_BODY_BYTES]  # A list, so that copies of the scope share it.
        received = 0

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit[0]:
                raise HTTPException(413, f"The request is past the limit of {limit[0]:,} bytes.")
            return message

        await self.app(scope, counted, send)


async def blocks(request: Request, limit_bytes: int) -> AsyncIterator[bytes]:
    """A large body, in blocks worth a write each. All that arrived comes before a disconnection."""
    request.scope.get(_LIMIT, [0])[0] = limit_bytes
    waiting = bytearray()
    try:
        async for chunk in request.stream():
            waiting += chunk
            if len(waiting) >= BLOCK_BYTES:
                yield bytes(waiting)
                waiting.clear()
    except ClientDisconnect:
        yield bytes(waiting)
        raise
    yield bytes(waiting)


def declared_bytes(request: Request) -> int:
    """0 for a body of unstated length."""
    return int(request.headers.get("content-length", 0))


def file_name(sent: bytes | None) -> str:
    """Some clients send the whole path."""
    return (sent or b"").decode(errors="replace").replace("\\", "/").rpartition("/")[2]
