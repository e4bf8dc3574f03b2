"""What routes ask FastAPI for."""

from typing import Annotated

from fastapi import BackgroundTasks, Depends, Request

from app.library.database import Library
from app.pipeline.sandbox import Sandbox


async def get_library(request: Request) -> Library:
    library: Library = request.app.state.library
    return library


async def get_sandbox(request: Request) -> Sandbox:
    sandbox: Sandbox = request.app.state.sandbox
    return sandbox


LibraryDep = Annotated[Library, Depends(get_library)]
SandboxDep = Annotated[Sandbox, Depends(get_sandbox)]


def _wake_a_worker(library: LibraryDep, after_reply: BackgroundTasks) -> None:
    from workers.broker import wake

    after_reply.add_task(wake, library.settings)


QUEUES_WORK = [Depends(_wake_a_worker)]
"""The `dependencies` of a route that queues steps."""
