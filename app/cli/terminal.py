"""Users' text on its way to a terminal."""


def printable(text: str) -> str:
    """Commentary and titles must not steer the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
