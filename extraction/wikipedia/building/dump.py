"""Stream the articles and redirects of a MediaWiki XML export."""

import bz2
import gzip
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from lxml import etree

from extraction.errors import UnreadableError
from extraction.wikipedia.building.wikitext import Site

_OPENING_BYTES = 4096
_OPENERS: dict[bytes, Callable[..., Any]] = {b"BZ": bz2.open, b"\x1f\x8b": gzip.open}


class Page(NamedTuple):
    site: Site
    title: str
    wikitext: str
    redirect: str | None


def read_pages(path: Path, advance: Callable[[int], object] = int) -> Iterator[Page]:
    """The main namespace's pages. `advance` is told how many more bytes of the file were read."""
    try:
        with path.open("rb") as file:
            opener = _OPENERS.get(file.peek(2)[:2])
            stream = opener(file) if opener else file
            if b"<mediawiki" not in stream.peek(_OPENING_BYTES):
                raise UnreadableError(f"{path} is not a MediaWiki dump in XML, bz2 or gzip.")
            position = 0
            for page in _parse(stream):
                advance(file.tell() - position)
                position = file.tell()
                yield page
    except (OSError, EOFError, zlib.error, etree.XMLSyntaxError) as error:
        cause = getattr(error, "strerror", None) or error
        raise UnreadableError(f"{path} cannot be read as a MediaWiki dump: {cause}") from error


def _parse(stream: Any) -> Iterator[Page]:
    site, wikitext = Site(), ""
    elements = etree.iterparse(
        stream, tag=("{*}siteinfo", "{*}revision", "{*}page"), resolve_entities=False
    )
    for _, element in elements:
        name = element.tag.rpartition("}")[2]
        if name == "siteinfo":
            namespaces = (entry.text for entry in element.iterfind(".//{*}namespace"))
            is_case_sensitive = element.findtext("{*}case") == "case-sensitive"
            site = Site.having(filter(None, namespaces), is_case_sensitive)
        elif name == "revision":  # A history dump lists the newest last.
            is_wikitext = element.findtext("{*}model", "wikitext") == "wikitext"
            wikitext = element.findtext("{*}text", "") if is_wikitext else ""
        else:
            title = site.article(element.findtext("{*}title", ""))
            if title and element.findtext("{*}ns", "0") == "0":
                stated = element.find("{*}redirect[@title]")
                redirect = site.redirect(wikitext) if stated is None else stated.get("title")
                yield Page(site, title, wikitext, redirect)
            wikitext = ""
            while element.getprevious() is not None:
                del element.getparent()[0]
        element.clear(keep_tail=True)
