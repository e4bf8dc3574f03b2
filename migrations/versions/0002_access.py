"""API keys, sign-ins, and the secrets that sign links."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0002_access"
down_revision = "0001_library"


def upgrade() -> None:
    op.create_table(
        "api_keys",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("match_ids", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_api_keys"),
        sa.UniqueConstraint("hash", name="uq_api_keys_hash"),
    )
    op.create_table(
        "sign_ins",
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("key_id", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("hash", name="pk_sign_ins"),
        sa.ForeignKeyConstraint(
            ["key_id"], ["api_keys.id"], name="fk_sign_ins_key_id", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_sign_ins_key_id", "sign_ins", ["key_id"])
    link_secrets = op.create_table(
        "link_secrets",
        sa.Column("subject_id", sa.Text(), nullable=False),
        sa.Column("secret", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("subject_id", name="pk_link_secrets"),
    )
    op.bulk_insert(link_secrets, [{"subject_id": "", "secret": secrets.token_hex(32)}])
