"""Users' text made fit for one line of a file, or for a file's name."""

import re

MAX_STEM_BYTES = 100

_UNFIT = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_UNFIT_IN_NAME = re.compile('[<>:"/\\\\|?*\u202a-\u202e\u2066-\u2069]')
_WINDOWS_DEVICE = re.compile(r"(?i)^(?=(con|prn|aux|nul|com\d|lpt\d) *(\.|$))")


def one_line(text: str) -> str:
    """With no line break of any kind, and nothing that XML forbids."""
    return " ".join(_UNFIT.sub(" ", text).split())


def file_stem(text: str) -> str:
    """Valid on Windows, macOS and Linux, and neither hidden nor like a command's option."""
    plain = one_line(_UNFIT_IN_NAME.sub(" ", text))
    short = plain.encode()[:MAX_STEM_BYTES].decode(errors="ignore").strip(" ._-")
    return _WINDOWS_DEVICE.sub("_", short) or "export"
