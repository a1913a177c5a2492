"""Everything that the engine knows about each term, as numbers."""
