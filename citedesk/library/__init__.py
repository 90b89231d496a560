"""A pack's documents as stored and indexed: the database rows and the vector index built from them."""
