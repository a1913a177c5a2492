"""A collection's background work: asking for it, sharing it out and doing it."""
