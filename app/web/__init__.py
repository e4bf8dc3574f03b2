"""The web page and the embedded players."""
