"""Matches, their files, their records and the steps that make them."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0001_library"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "matches",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.Column("sport", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("date", sa.Date()),
        sa.Column("competition", sa.Text()),
        sa.Column("teams", sa.JSON(), nullable=False),
        sa.Column("stated", sa.JSON(), nullable=False),
        sa.Column("corrected", sa.JSON(), nullable=False),
        sa.Column("pick", sa.Text()),
        sa.Column("fingerprint", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("stage", sa.Text()),
        sa.Column("progress", sa.Double(), nullable=False),
        sa.Column("started_at", sa.Double()),
        sa.Column("error", sa.Text()),
        sa.Column("warnings", sa.JSON(), nullable=False),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("identities", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_matches"),
    )
    op.create_index("ix_matches_fingerprint", "matches", ["fingerprint"])
    op.create_table(
        "jobs",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("progress", sa.Double(), nullable=False),
        sa.Column("error", sa.Text()),
        sa.Column("arguments", sa.JSON(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("lease", sa.Text()),
        sa.Column("free_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_jobs"),
    )
    state = op.create_table(
        "state",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("revision", sa.BigInteger(), nullable=False),
        sa.Column("migrations", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_state"),
    )
    op.create_table(
        "commentary_files",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("match_id", sa.Text(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["match_id"], ["matches.id"], name="fk_commentary_files_match_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_commentary_files"),
    )
    op.create_index("ix_commentary_files_match_id", "commentary_files", ["match_id"])
    op.create_table(
        "corrections",
        sa.Column("delivery_id", sa.Text(), nullable=False),
        sa.Column("match_id", sa.Text(), nullable=False),
        sa.Column("text", sa.Text()),
        sa.Column("tags", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["match_id"], ["matches.id"], name="fk_corrections_match_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("delivery_id", name="pk_corrections"),
    )
    op.create_index("ix_corrections_match_id", "corrections", ["match_id"])
    op.create_table(
        "steps",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("match_id", sa.Text(), nullable=False),
        sa.Column("stage", sa.Text(), nullable=False),
        sa.Column("rank", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("share", sa.Double(), nullable=False),
        sa.Column("arguments", sa.JSON(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("lease", sa.Text()),
        sa.Column("free_at", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["match_id"], ["matches.id"], name="fk_steps_match_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_steps"),
    )
    op.create_index("ix_steps_match_id", "steps", ["match_id"])
    op.create_table(
        "videos",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("match_id", sa.Text(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("path", sa.Text(), nullable=False),
        sa.Column("size_bytes", sa.BigInteger(), nullable=False),
        sa.Column("fingerprint", sa.Text(), nullable=False),
        sa.Column("duration_s", sa.Double(), nullable=False),
        sa.Column("info", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["match_id"], ["matches.id"], name="fk_videos_match_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_videos"),
    )
    op.create_index("ix_videos_match_id", "videos", ["match_id"])
    op.create_table(
        "deliveries",
        sa.Column("innings", sa.Integer(), nullable=False),
        sa.Column("ball", sa.Text(), nullable=False),
        sa.Column("sequence", sa.Integer(), nullable=False),
        sa.Column("bowler", sa.Text(), nullable=False),
        sa.Column("batter", sa.Text(), nullable=False),
        sa.Column("batting_team", sa.Text()),
        sa.Column("bowling_team", sa.Text()),
        sa.Column("runs", sa.Integer(), nullable=False),
        sa.Column("wicket", sa.Boolean(), nullable=False),
        sa.Column("outcome", sa.Text(), nullable=False),
        sa.Column("boundary", sa.Integer(), nullable=False),
        sa.Column("extra", sa.Text()),
        sa.Column("dismissal", sa.Text()),
        sa.Column("codes", sa.JSON(), nullable=False),
        sa.Column("odds", sa.JSON(), nullable=False),
        sa.Column("runs_before", sa.Integer(), nullable=False),
        sa.Column("wickets_before", sa.Integer(), nullable=False),
        sa.Column("balls_before", sa.Integer(), nullable=False),
        sa.Column("original_text", sa.Text()),
        sa.Column("stroke_s", sa.Double()),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("match_id", sa.Text(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("tags", sa.JSON(), nullable=False),
        sa.Column("video_id", sa.Text()),
        sa.Column("start_s", sa.Double()),
        sa.Column("end_s", sa.Double()),
        sa.Column("confidence", sa.Double()),
        sa.ForeignKeyConstraint(
            ["match_id"], ["matches.id"], name="fk_deliveries_match_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["video_id"], ["videos.id"], name="fk_deliveries_video_id", ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_deliveries"),
    )
    op.create_index("ix_deliveries_match_id", "deliveries", ["match_id"])
    op.create_index("ix_deliveries_video_id", "deliveries", ["video_id"])
    op.create_table(
        "events",
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("period", sa.Integer()),
        sa.Column("clock_s", sa.Double()),
        sa.Column("team", sa.Text()),
        sa.Column("player", sa.Text()),
        sa.Column("moment_s", sa.Double()),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("match_id", sa.Text(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("tags", sa.JSON(), nullable=False),
        sa.Column("video_id", sa.Text()),
        sa.Column("start_s", sa.Double()),
        sa.Column("end_s", sa.Double()),
        sa.Column("confidence", sa.Double()),
        sa.ForeignKeyConstraint(
            ["match_id"], ["matches.id"], name="fk_events_match_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["video_id"], ["videos.id"], name="fk_events_video_id", ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_events"),
    )
    op.create_index("ix_events_match_id", "events", ["match_id"])
    op.create_index("ix_events_video_id", "events", ["video_id"])
    op.create_table(
        "pins",
        sa.Column("delivery_id", sa.Text(), nullable=False),
        sa.Column("match_id", sa.Text(), nullable=False),
        sa.Column("video_id", sa.Text()),
        sa.Column("stroke_s", sa.Double()),
        sa.ForeignKeyConstraint(
            ["match_id"], ["matches.id"], name="fk_pins_match_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["video_id"], ["videos.id"], name="fk_pins_video_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("delivery_id", name="pk_pins"),
    )
    op.create_index("ix_pins_match_id", "pins", ["match_id"])
    op.create_table(
        "refined_windows",
        sa.Column("result", sa.JSON(), nullable=False),
        sa.Column("video_id", sa.Text(), nullable=False),
        sa.Column("start_s", sa.Double(), nullable=False),
        sa.Column("end_s", sa.Double(), nullable=False),
        sa.Column("version", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["video_id"], ["videos.id"], name="fk_refined_windows_video_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("video_id", "start_s", "end_s", name="pk_refined_windows"),
    )
    op.create_table(
        "scan_chunks",
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.Column("video_id", sa.Text(), nullable=False),
        sa.Column("start_s", sa.Double(), nullable=False),
        sa.Column("end_s", sa.Double(), nullable=False),
        sa.Column("version", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["video_id"], ["videos.id"], name="fk_scan_chunks_video_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("video_id", "start_s", "end_s", name="pk_scan_chunks"),
    )
    op.create_table(
        "shots",
        sa.Column("match_id", sa.Text(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("video_id", sa.Text(), nullable=False),
        sa.Column("start_s", sa.Double(), nullable=False),
        sa.Column("end_s", sa.Double(), nullable=False),
        sa.Column("view", sa.Text(), nullable=False),
        sa.Column("replay", sa.Boolean(), nullable=False),
        sa.Column("record_id", sa.Text()),
        sa.ForeignKeyConstraint(
            ["match_id"], ["matches.id"], name="fk_shots_match_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["video_id"], ["videos.id"], name="fk_shots_video_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("match_id", "position", name="pk_shots"),
    )
    op.create_index("ix_shots_video_id", "shots", ["video_id"])
    op.create_table(
        "phrases",
        sa.Column("delivery_id", sa.Text(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("role", sa.Text(), nullable=False),
        sa.Column("start_offset", sa.Integer(), nullable=False),
        sa.Column("end_offset", sa.Integer(), nullable=False),
        sa.Column("start_s", sa.Double()),
        sa.Column("end_s", sa.Double()),
        sa.ForeignKeyConstraint(
            ["delivery_id"], ["deliveries.id"], name="fk_phrases_delivery_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("delivery_id", "position", name="pk_phrases"),
    )
    op.bulk_insert(state, [{"id": secrets.token_hex(8), "revision": 0, "migrations": ""}])
