"""Keymark's keyword engine. It needs no Django set-up and no network."""

from extraction.keywords import Keyword
from extraction.pipeline import extract

__all__ = ["Keyword", "extract"]
