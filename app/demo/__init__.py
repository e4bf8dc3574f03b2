"""A drawn sample match."""
