"""Cricket: commentary, the score, camera views and their alignment."""
