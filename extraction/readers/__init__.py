"""Bytes to pages and records."""

from extraction.readers.html import read_html

__all__ = ["read_html"]
