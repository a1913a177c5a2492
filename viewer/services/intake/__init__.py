"""Bringing sources into a collection, for the upload page and the command alike."""
