"""Finding things in a collection: lists, full-text search and the keyword index."""
