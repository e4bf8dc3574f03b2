"""Decoding, cuts and motion, for any sport."""
