"""The secrets that sign links. Changing one revokes every link that it signed."""

import secrets

from sqlalchemy import select
from sqlalchemy.orm import Mapped, Session, mapped_column

from app.library.tables import Base

EVERYTHING = ""


class LinkSecret(Base):
    __tablename__ = "link_secrets"

    subject_id: Mapped[str] = mapped_column(primary_key=True)
    """EVERYTHING, or a delivery, event, playlist or key whose links have been revoked before."""
    secret: Mapped[str]


def read_secrets(session: Session) -> dict[str, str]:
    rows = session.execute(select(LinkSecret.subject_id, LinkSecret.secret))
    return {row.subject_id: row.secret for row in rows}


def revoke_links(session: Session, subject_id: str) -> None:
    """End the links to a subject, and those handed out through it. New links to it work."""
    session.merge(LinkSecret(subject_id=subject_id, secret=secrets.token_hex(32)))
