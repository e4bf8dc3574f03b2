"""Signed tokens. One names what it shows, never its seconds, so a link follows its delivery."""

import hmac
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass

from app.library.errors import NotFoundError
from app.library.link_secrets import EVERYTHING

PLAYLIST = "playlist"


@dataclass(frozen=True, slots=True)
class Grant:
    subject_id: str
    part: str = ""
    """A phrase's role, PLAYLIST, or nothing for a whole delivery or event."""
    before_ms: int = 0
    after_ms: int = 0
    expires_at: int = 0
    """Unix time, or 0 for never."""
    through_id: str = ""
    """The publishable key or the playlist that handed it out, and whose revocation ends it."""


class Signer:
    def __init__(self, secrets: Mapping[str, str]) -> None:
        self._secrets = secrets

    def sign(self, grant: Grant) -> str:
        fields = grant.part, grant.before_ms, grant.after_ms, grant.expires_at, grant.through_id
        claim = "-".join([grant.subject_id, *(str(field or "") for field in fields)]).rstrip("-")
        return f"{claim}.{self._signature(claim)}"

    def read(self, token: str, *, even_expired: bool = False) -> Grant:
        claim, _, signature = token.partition(".")
        if not token.isascii() or not hmac.compare_digest(signature, self._signature(claim)):
            raise NotFoundError("This link has been revoked, or was not copied whole.")
        subject_id, part, before, after, expires, through_id = _fields(claim)
        grant = Grant(
            subject_id, part, int(before or 0), int(after or 0), int(expires or 0), through_id
        )
        if 0 < grant.expires_at <= time.time() and not even_expired:
            raise NotFoundError("This link has expired.")
        return grant

    def _signature(self, claim: str) -> str:
        subject_id, *_, through_id = _fields(claim)
        revoked = (self._secrets.get(name, "") for name in (subject_id, through_id) if name)
        secret = self._secrets[EVERYTHING] + "".join(revoked)
        return hmac.digest(secret.encode(), claim.encode(), "sha256")[:16].hex()


def token_in(url: str) -> str:
    if found := re.search(r"/(?:embed|clips)/([\w-]+\.\w+)(?:\.mp4|\.jpg)?(?:[?#]|$)", url.strip()):
        return found[1]
    raise NotFoundError("That is not a link to a clip or a playlist.")


def _fields(claim: str) -> list[str]:
    return (claim.split("-") + [""] * 5)[:6]
