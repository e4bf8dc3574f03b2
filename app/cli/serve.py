"""The long-running commands: `serve` and `worker`."""

import logging
import signal
import threading
from contextlib import nullcontext, suppress
from typing import Annotated

import typer

from app.cli.logs import start_logging

cli = typer.Typer()
log = logging.getLogger(__name__)


@cli.command()
def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8000,
    worker: Annotated[bool, typer.Option(help="Run a worker in this process too.")] = True,
) -> None:
    """Run the API, the web page and a worker."""
    import uvicorn

    from app.api.app import create_app
    from app.api.origins import is_loopback
    from app.library.database import Library
    from app.library.keys import list_keys
    from app.pipeline.sandbox import Sandbox
    from workers.worker import working

    _become_a_service()
    library, sandbox = Library(), Sandbox()
    api = create_app(library, sandbox, host=host)
    with library.reading() as session:
        if (library.settings.public_url or not is_loopback(host)) and not list_keys(session):
            log.warning("Every request needs a key. Run `sightscreen keys create write`.")
    with working(library, sandbox) if worker else nullcontext():
        uvicorn.run(
            api,
            host=host,
            port=port,
            log_config=None,
            access_log=False,  # It would print signed links.
            timeout_graceful_shutdown=5,
        )


@cli.command()
def worker() -> None:
    """Run one more Celery worker on the library."""
    from app.library.database import Library
    from app.pipeline.sandbox import Sandbox
    from workers.worker import working

    _become_a_service()
    library = Library()
    with suppress(KeyboardInterrupt), working(library, Sandbox()):
        log.info("Working on up to %d steps at once.", library.settings.concurrency)
        threading.Event().wait()


def _become_a_service() -> None:
    start_logging()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Stop as cleanly as for Ctrl-C.
