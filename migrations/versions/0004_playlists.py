"""Playlists."""

import sqlalchemy as sa
from alembic import op

revision = "0004_playlists"
down_revision = "0003_players"


def upgrade() -> None:
    op.create_table(
        "playlists",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("changed_at", sa.Double(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("note", sa.Text(), nullable=False),
        sa.Column("stored_items", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_playlists"),
    )
