"""Measures the cricket methods against case folders."""
