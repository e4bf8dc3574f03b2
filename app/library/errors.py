"""Errors that HTTP tells apart by status."""

from app.errors import BadInputError, SightscreenError


class NotFoundError(BadInputError):
    """No record has the id given. HTTP 404."""


class ConflictError(BadInputError):
    """The request does not fit the state of what it would change. HTTP 409."""


class TooLargeError(BadInputError):
    """The input is past a stated limit. HTTP 413."""


class QueueFullError(SightscreenError):
    """The same request will do later. HTTP 429."""


class NoRoomError(SightscreenError):
    """The media volume cannot take a file. HTTP 507."""
