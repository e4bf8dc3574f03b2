"""The route that a load balancer or a container's health check asks."""

from fastapi import APIRouter

from app.api.deps import LibraryDep
from app.library.database import library_revision

router = APIRouter(tags=["health"])


@router.get("/healthz")
def health(library: LibraryDep) -> dict[str, str]:
    """200 when the database answers, else 503."""
    with library.reading() as session:
        library_revision(session)
    return {"status": "ok"}
