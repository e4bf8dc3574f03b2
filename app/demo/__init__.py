"""A drawn sample match, which goes through the same pipeline as real footage."""

from app.demo.filming import draw_match

__all__ = ["draw_match"]
