"""Decides who may call what, before any route runs or any body is read.

Reading needs a read key and all else a write key, unless EXCEPTIONS says otherwise: a new route
is closed until someone opens it here.
"""

import re
import time
from collections.abc import Iterable
from ipaddress import ip_network

from fastapi import HTTPException
from sqlalchemy.exc import OperationalError
from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection
from starlette.routing import compile_path
from starlette.types import ASGIApp, Receive, Scope, Send

from app.api.callers import Caller, Rights
from app.api.origins import Origins, client_address, names_loopback
from app.api.problems import problem
from app.api.rate_limit import RateLimit
from app.library import keys
from app.library.database import Library

COOKIE = "sightscreen"
SESSION_PATH = "/api/v1/session"
READS = ("GET", "HEAD", "OPTIONS")
EXCEPTIONS = {
    Rights.NONE: (
        "GET /healthz",
        f"(GET|POST|DELETE) {SESSION_PATH}",
        "GET (/docs|/embed)?/static/.+",
        r"GET /clips/[^/]+\.(mp4|jpg)",
        "GET /embed/[^/]+",
        "GET /oembed",
        "GET /docs",
    ),
    Rights.PUBLISHABLE: ("GET /api/v1/search", "GET /api/v1/search/suggest"),
    Rights.READ: (
        "POST /api/v1/links",
        "POST /api/v1/(search|(playlists|matches)/[^/]+)/(reel|dataset)",
    ),
}
_PATTERNS = {rights: re.compile("|".join(routes)) for rights, routes in EXCEPTIONS.items()}
_MAX_OPEN_BODY_BYTES = 1024
_PUBLISHABLE_LIMIT = re.compile("[0-9]{1,2}|100")


def rights_needed(method: str, path: str) -> Rights:
    route = f"{'GET' if method == 'HEAD' else method} {path}"
    usual = Rights.READ if method in READS else Rights.WRITE
    return next((rights for rights, routes in _PATTERNS.items() if routes.fullmatch(route)), usual)


class Gate:
    def __init__(
        self, app: ASGIApp, library: Library, origins: Origins, shells: Iterable[str]
    ) -> None:
        """`shells` are the paths of the web page, which is static and asks for a key itself."""
        self._app, self._library, self._origins = app, library, origins
        self._shells = [compile_path(path)[0] for path in shells]
        self._rate_limit = RateLimit(library.settings.publishable_per_minute)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self._app
        if scope["type"] != "lifespan":
            request = HTTPConnection(scope)
            try:
                request.state.caller = await self._admit(request, scope.get("method", "CONNECT"))
            except HTTPException as refusal:
                answer = problem(refusal.status_code, refusal.detail, refusal.headers)
            except OperationalError:
                answer = problem(503, "The database is not answering.")
        await answer(scope, receive, send)

    async def _admit(self, request: HTTPConnection, method: str) -> Caller:
        path, needs_key = request.scope["path"], self._origins.needs_key(request)
        if not needs_key and not names_loopback(f"//{request.headers.get('host', '')}"):
            # A site can point its own name at 127.0.0.1, and would then pass for our own pages.
            raise HTTPException(
                403,
                "This server answers only to localhost. To reach it by another name, set "
                "SIGHTSCREEN_PUBLIC_URL and make a key.",
            )
        shell = method in READS and any(shell.match(path) for shell in self._shells)
        needed = Rights.NONE if shell else rights_needed(method, path)
        if needed is Rights.NONE and method in READS and path != SESSION_PATH:
            return Caller(Rights.NONE)

        caller = await self._identify(request, method, needs_key)
        if caller.rights < needed:
            raise _refusal(caller.rights, needed)
        if caller.rights is Rights.PUBLISHABLE:
            self._count(request, caller)
            if not all(map(_PUBLISHABLE_LIMIT.fullmatch, request.query_params.getlist("limit"))):
                raise HTTPException(422, "With a publishable key, `limit` is from 0 to 100.")
        if needed is Rights.NONE:
            _check_small(request)
        return caller

    async def _identify(self, request: HTTPConnection, method: str, needs_key: bool) -> Caller:
        scheme, _, secret = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            if caller := await run_in_threadpool(self._holder, secret, None):
                return caller
            raise unauthorised("That key is wrong, or has been revoked.")
        ticket = request.cookies.get(COOKIE)
        if ticket or not needs_key or method not in READS:
            self._check_site(request, method)
        if not needs_key:
            return Caller(Rights.WRITE)
        signed_in = await run_in_threadpool(self._holder, "", ticket) if ticket else None
        return signed_in or Caller(Rights.NONE)

    def _check_site(self, request: HTTPConnection, method: str) -> None:
        """Any site can make a browser call loopback, or send our cookie. None can add a key."""
        followed = request.headers.get("sec-fetch-dest") == "document"
        listed = request.headers.get("origin") in self._origins.cors
        if self._origins.is_cross_site(request) and not (method in READS and (followed or listed)):
            raise HTTPException(
                403, "A request from another site's page needs `Authorization: Bearer KEY`."
            )

    def _holder(self, secret: str, ticket: str | None) -> Caller | None:
        with self._library.reading() as session:
            key = keys.key_of_ticket(session, ticket) if ticket else keys.key_of(session, secret)
        return Caller.holding(key) if key else None

    def _count(self, request: HTTPConnection, caller: Caller) -> None:
        address = client_address(request)
        # One IPv6 subscriber has a whole /64.
        visitor = address and ip_network((address, min(64, address.max_prefixlen)), strict=False)
        if wait_s := self._rate_limit.wait_s((caller.key_id, visitor), time.monotonic()):
            detail = f"Too many searches. Try again in {wait_s} s."
            raise HTTPException(429, detail, {"Retry-After": str(wait_s)})


def unauthorised(detail: str) -> HTTPException:
    return HTTPException(401, detail, {"WWW-Authenticate": "Bearer"})


def _refusal(held: Rights, needed: Rights) -> HTTPException:
    if held is Rights.NONE:
        return unauthorised(
            "This needs a key: sign in on the web page, or send `Authorization: Bearer KEY`. "
            "`sightscreen keys create` makes one."
        )
    return HTTPException(
        403, f"This needs a {needed.name.lower()} key, not a {held.name.lower()} one."
    )


def _check_small(request: HTTPConnection) -> None:
    if "transfer-encoding" in request.headers:
        raise HTTPException(411, "This request needs a Content-Length.")
    if int(request.headers.get("content-length", 0)) > _MAX_OPEN_BODY_BYTES:
        raise HTTPException(413, "That is too long to be a key.")
