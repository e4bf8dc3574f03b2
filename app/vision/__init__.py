"""What pictures show: embeddings and on-screen text, for any sport."""
