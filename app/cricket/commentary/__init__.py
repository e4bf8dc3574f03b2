"""Commentary files of any layout, read into the domain model.

`files` picks a reader by content (`prose`, `pages`, or `tables` and `feeds` through `records`).
Each gives entries, which `ordering`, `inference`, `merging` and `scoring` make into deliveries.
"""

from app.cricket.commentary.match import read_commentary

__all__ = ["read_commentary"]
