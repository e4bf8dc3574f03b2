"""Rebuilds the cricket models from labelled footage."""
