"""API keys, and browsers' sign-ins with them. Only hashes of either are stored."""

import hashlib
import secrets
import time
from collections.abc import Sequence
from enum import StrEnum

from sqlalchemy import ForeignKey, delete, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from app.errors import BadInputError
from app.library.errors import NotFoundError
from app.library.link_secrets import revoke_links
from app.library.matches import find_match
from app.library.tables import Base, Id

SIGN_IN_S = 30 * 86_400


class Kind(StrEnum):
    READ = "read"
    WRITE = "write"
    PUBLISHABLE = "publishable"


class Key(Base):
    __tablename__ = "api_keys"

    id: Mapped[Id]
    created_at: Mapped[float] = mapped_column(default=time.time)
    name: Mapped[str]
    kind: Mapped[str]
    hash: Mapped[str] = mapped_column(unique=True)
    match_ids: Mapped[list[str]] = mapped_column(default=list)
    """All that a publishable key may search."""


class SignIn(Base):
    __tablename__ = "sign_ins"

    hash: Mapped[str] = mapped_column(primary_key=True)
    key_id: Mapped[str] = mapped_column(ForeignKey("api_keys.id", ondelete="CASCADE"), index=True)
    expires_at: Mapped[float]


def create_key(
    session: Session, kind: Kind, name: str = "", match_ids: Sequence[str] = ()
) -> tuple[Key, str]:
    """The key's row, and the key itself, which cannot be had again."""
    if not name.isprintable() or len(name) > 100:
        raise BadInputError("A key's name is one line of at most 100 characters.")
    secret = f"ss_{kind}_{secrets.token_hex(20)}"
    key = Key(name=name, kind=kind, hash=_hash(secret))
    choose_matches(session, key, match_ids)
    session.add(key)
    session.flush()
    return key, secret


def choose_matches(session: Session, key: Key, match_ids: Sequence[str]) -> None:
    if key.kind == Kind.PUBLISHABLE and not match_ids:
        raise BadInputError("A publishable key needs the matches that it may search.")
    if key.kind != Kind.PUBLISHABLE and match_ids:
        raise BadInputError(
            f"A {key.kind} key covers every match. Only a publishable key has its own."
        )
    if set(key.match_ids or ()) - set(match_ids):
        revoke_links(session, key.id)
    key.match_ids = [find_match(session, match_id).id for match_id in dict.fromkeys(match_ids)]


def list_keys(session: Session) -> Sequence[Key]:
    return session.scalars(select(Key).order_by(Key.created_at)).all()


def find_key(session: Session, id_or_secret: str) -> Key:
    by_id = session.get(Key, id_or_secret) if id_or_secret.isalnum() else None
    if key := by_id or key_of(session, id_or_secret):
        return key
    raise NotFoundError("No key has that id. `sightscreen keys list` shows them.")


def revoke_key(session: Session, key: Key) -> None:
    """Its sign-ins end too, as do the links that a publishable key's searches gave."""
    session.delete(key)
    if key.kind == Kind.PUBLISHABLE:
        revoke_links(session, key.id)


def key_of(session: Session, secret: str) -> Key | None:
    return session.scalar(select(Key).filter_by(hash=_hash(secret)))


def sign_in(session: Session, key: Key) -> str:
    """A ticket for a cookie, so that the browser does not keep the key."""
    session.execute(delete(SignIn).where(SignIn.expires_at < time.time()))
    ticket = secrets.token_hex(32)
    session.add(SignIn(hash=_hash(ticket), key_id=key.id, expires_at=time.time() + SIGN_IN_S))
    return ticket


def sign_out(session: Session, ticket: str) -> None:
    session.execute(delete(SignIn).filter_by(hash=_hash(ticket)))


def key_of_ticket(session: Session, ticket: str) -> Key | None:
    current = (SignIn.hash == _hash(ticket)) & (SignIn.expires_at > time.time())
    return session.scalar(select(Key).join(SignIn).where(current))


def _hash(secret: str) -> str:
    """Secrets are long and random, so a slow hash would add nothing."""
    return hashlib.sha256(secret.strip().encode(errors="replace")).hexdigest()
