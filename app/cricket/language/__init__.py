"""What commentary says: its phrases, whose action each describes, and each ball's tags."""

from app.cricket.language.phrases import Phrase, phrases_of
from app.cricket.language.tags import tags_of

__all__ = ["Phrase", "phrases_of", "tags_of"]
