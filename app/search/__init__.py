"""The search index, derived from the library."""
