"""The database and the media files: the truth."""
