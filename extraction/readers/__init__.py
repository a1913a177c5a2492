"""Bytes to pages and records."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from extraction.readers.html import read_html

if TYPE_CHECKING:
    from extraction.readers.source import Source, read_files, read_source

__all__ = ["Source", "read_files", "read_html", "read_source"]


def __getattr__(name: str) -> Any:
    # Reading one page for `keywords` should not wait for lxml and the rest.
    if name in __all__:
        return getattr(import_module("extraction.readers.source"), name)
    raise AttributeError(name)
