"""Routes with which the web page signs in."""

from typing import Literal

from fastapi import APIRouter, HTTPException, Request, Response
from pydantic import BaseModel, Field

from app.api.callers import Caller, CallerDep, Rights
from app.api.deps import LibraryDep
from app.api.gate import COOKIE, SESSION_PATH, unauthorised
from app.api.links import absolute
from app.api.origins import names_loopback
from app.library import keys

router = APIRouter(prefix=SESSION_PATH, tags=["access"])


class Credentials(BaseModel):
    key: str = Field(description="A read or write key, from `sightscreen keys create`.")


class Session(BaseModel):
    rights: Literal["none", "publishable", "read", "write"]
    needs_key: bool
    public_url: str | None
    links_travel: bool = Field(description="Whether the links handed out work on other computers.")


@router.get("")
def get_session(caller: CallerDep, request: Request) -> Session:
    """What the caller may do, and whether this server asks for a key."""
    return Session.model_validate(
        {
            "rights": caller.rights.name.lower(),
            "needs_key": request.app.state.origins.needs_key(request),
            "public_url": request.app.state.library.settings.public_url,
            "links_travel": not names_loopback(absolute(request, "")),
        }
    )


@router.post("")
def sign_in(
    credentials: Credentials, library: LibraryDep, request: Request, response: Response
) -> Session:
    """Trade a key for a cookie, which lasts 30 days or until the key is revoked."""
    with library.reading() as session:
        key = keys.key_of(session, credentials.key)
    if key is None:
        raise unauthorised("That key is wrong, or has been revoked.")
    if key.kind == keys.Kind.PUBLISHABLE:
        raise HTTPException(403, "That is a publishable key. Sign in with a read or write key.")
    with library.writing() as session:
        ticket = keys.sign_in(session, key)
    # Behind a proxy, only the browser knows that it spoke HTTPS.
    secure = request.headers.get("origin", str(request.base_url)).startswith("https:")
    response.set_cookie(COOKIE, ticket, keys.SIGN_IN_S, secure=secure, httponly=True)
    return get_session(Caller.holding(key), request)


@router.delete("")
def sign_out(library: LibraryDep, request: Request, response: Response) -> Session:
    """End this browser's sign-in."""
    if ticket := request.cookies.get(COOKIE):
        with library.writing() as session:
            keys.sign_out(session, ticket)
    response.delete_cookie(COOKIE)
    needs_key = request.app.state.origins.needs_key(request)
    return get_session(Caller(Rights.NONE if needs_key else Rights.WRITE), request)
