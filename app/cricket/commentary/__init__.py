"""Commentary files of any layout, read into the domain model.

`files` picks a reader by content: `prose`, `pages`, or `tables` and `feeds`, which share `columns`
and `records`. Each gives entries, which `ordering`, `inference`, `merging` and `scoring` make into
the deliveries of a `match`.
"""

from app.cricket.commentary.match import read_commentary

__all__ = ["read_commentary"]
