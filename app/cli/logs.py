"""A service's log on standard error: a JSON object a line or, in a terminal, plain text."""

import datetime as dt
import json
import logging
import sys

FIELDS = ("match_id", "job_id", "stage", "status", "seconds")
"""What a log call may give as `extra`."""


class _Lines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        moment = dt.datetime.fromtimestamp(record.created).astimezone()
        fields = {name: value for name in FIELDS if (value := vars(record).get(name)) is not None}
        if sys.stderr.isatty():
            about = "".join(f" {name}={value!r}" for name, value in fields.items())
            return f"{moment:%X} {record.levelname}{about} {super().format(record)}"
        line = {
            "time": moment.isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": super().format(record),
        }
        return json.dumps(line | fields)


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Lines())
    logging.basicConfig(handlers=[handler])
    for package in ("app", "workers", "uvicorn"):
        logging.getLogger(package).setLevel(logging.INFO)
