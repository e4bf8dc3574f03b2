"""The routes that search and that complete a query."""

from collections.abc import Iterable
from typing import Annotated

import fastapi
from fastapi import APIRouter, Request

from app.api.callers import CallerDep
from app.api.deps import LibraryDep
from app.api.links import clip_links
from app.search import Hit, Query, Results, engine
from app.search.completion import Completions, complete
from app.search.query import MAX_QUERY_CHARACTERS

router = APIRouter(prefix="/api/v1/search", tags=["search"])


@router.get("")
def search(
    query: Annotated[Query, fastapi.Query()],
    request: Request,
    library: LibraryDep,
    caller: CallerDep,
) -> Results:
    """The deliveries and events that answer a query, best first, each with its seconds of video."""
    results = engine.search(library, query, caller.match_ids)
    add_links(request, results.hits, query)
    return results


@router.get("/suggest")
def suggest(
    library: LibraryDep,
    caller: CallerDep,
    q: Annotated[str, fastapi.Query(max_length=MAX_QUERY_CHARACTERS, examples=["cover d"])] = "",
    limit: Annotated[int, fastapi.Query(ge=1, le=50)] = 8,
) -> Completions:
    """Ways to finish a half-typed query."""
    return complete(library, q, limit, caller.match_ids)


def add_links(request: Request, hits: Iterable[Hit], query: Query) -> None:
    for hit in hits:
        if hit.video:
            vars(hit).update(clip_links(request, hit.id, hit.role, query.lead_s, query.lag_s))
