"""Finds deliveries and events by their words, tags and players.

`understanding` reads a query into `clauses`, which the `engine` matches against the `index`: Whoosh
`postings` for words and tags, and a `table` of NumPy columns for filters and `facets`.
"""

from app.search.engine import every_hit, search
from app.search.hits import hits_by_id
from app.search.query import Query
from app.search.results import Hit, Results

__all__ = ["Hit", "Query", "Results", "every_hit", "hits_by_id", "search"]
