"""Progress on standard error: a bar in a terminal, and a line per stage in a log."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

DOING = {
    "scan": "Scanning the video",
    "align": "Aligning the commentary",
    "refine": "Finding the exact moments",
    "write": "Writing the records",
}


@contextmanager
def progress_bar(first: str) -> Iterator[Callable[[str | None, float], None]]:
    from rich.console import Console
    from rich.progress import Progress, TimeElapsedColumn

    # The command reports a failure itself, so its log would only repeat it.
    logging.getLogger("app.pipeline.runner").addFilter(lambda record: bool(record.exc_info))
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), TimeElapsedColumn())
    live = console.is_terminal
    with Progress(*columns, console=console, transient=True, disable=not live) as bar:
        task = bar.add_task(first, total=1)

        def report(stage: str | None, progress: float) -> None:
            before = bar.tasks[0].description
            doing = DOING.get(stage or "", before)
            bar.update(task, description=doing, completed=progress)
            if not live and doing != before:
                console.print(f"{progress:4.0%} {doing}")

        yield report
