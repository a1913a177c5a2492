"""Wikipedia's anchors, senses and link graph: the index, and how a document is read against it."""

from extraction.wikipedia.index import Index
from extraction.wikipedia.loading import load_index, shipped_index

__all__ = ["Index", "load_index", "shipped_index"]
