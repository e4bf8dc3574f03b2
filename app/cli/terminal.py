"""Users' text on its way to a terminal."""

import typer


def printable(text: str) -> str:
    """Commentary, titles and file names must not steer the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def say(text: str, *, err: bool = False) -> None:
    """Prints a message that may quote users' text, and keeps its lines."""
    typer.echo("\n".join(map(printable, text.split("\n"))), err=err)
