"""Reads minute-by-minute text, tables, SoccerNet's labels and captions, and StatsBomb's events."""

from app.football.commentary.files import read_commentary

__all__ = ["read_commentary"]
