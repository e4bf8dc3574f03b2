"""Sightscreen: sports video search."""
