"""What routes ask FastAPI for."""

from typing import Annotated

from fastapi import Depends, Request

from app.library.database import Library


async def get_library(request: Request) -> Library:
    library: Library = request.app.state.library
    return library


LibraryDep = Annotated[Library, Depends(get_library)]
