"""What commentary says: its phrases, whose action each describes, and each ball's tags."""

from app.cricket.language.phrases import Phrase, phrases_of
from app.cricket.language.tags import Tagging, tagging_of

__all__ = ["Phrase", "Tagging", "phrases_of", "tagging_of"]
