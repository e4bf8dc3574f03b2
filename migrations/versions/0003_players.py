"""Users' rulings on players' names, and their hands and bowling types."""

import sqlalchemy as sa
from alembic import op

revision = "0003_players"
down_revision = "0002_access"


def upgrade() -> None:
    op.create_table(
        "player_rulings",
        sa.Column("alias", sa.Text(), nullable=False),
        sa.Column("team", sa.Text(), nullable=False),
        sa.Column("player", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("alias", "team", name="pk_player_rulings"),
    )
    op.create_table(
        "player_traits",
        sa.Column("alias", sa.Text(), nullable=False),
        sa.Column("team", sa.Text(), nullable=False),
        sa.Column("batting_hand", sa.Text()),
        sa.Column("bowling_type", sa.Text()),
        sa.PrimaryKeyConstraint("alias", "team", name="pk_player_traits"),
    )
