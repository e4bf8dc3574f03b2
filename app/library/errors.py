"""Bad input that HTTP tells apart by status."""

from app.errors import BadInputError


class NotFoundError(BadInputError):
    """No record has the id given. HTTP 404."""


class TooLargeError(BadInputError):
    """The input is past a stated limit. HTTP 413."""
