"""Errors whose message is written for the user."""

from collections.abc import Mapping


class SightscreenError(Exception):
    """Something that the user can put right, though not by changing the input. Exit status 1."""


class BadInputError(SightscreenError):
    """The input is at fault; the message names the file and the cause. Exit status 2, HTTP 4xx."""

    def __init__(self, message: str, choices: Mapping[str, str] | None = None) -> None:
        """`choices` are the values that would be accepted, each with its description."""
        super().__init__(message)
        self.choices = choices or {}
