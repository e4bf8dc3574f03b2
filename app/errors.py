"""Errors whose message is written for the user."""


class SightscreenError(Exception):
    """Something that the user can put right, though not by changing the input. Exit status 1."""


class BadInputError(SightscreenError):
    """The input is at fault; the message names the file and the cause. Exit status 2, HTTP 4xx."""
