"""Parse XML safely, and walk it by local name, since tools disagree on namespaces and case."""

import codecs
import re
from collections.abc import Iterator
from typing import TypeAlias

from lxml import etree

from extraction.errors import LimitError, UnreadableError
from extraction.readers.blocks import one_line
from extraction.readers.limits import RECORD_NESTING, RECORD_TAGS

Element: TypeAlias = etree._Element

_DECLARED = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["']([\w-]+)""")
_WINDOWS_MARKS = re.compile(rb"(?<![\x80-\xff])[\x85\x91-\x97]")  # quotes and dashes


def parse_xml(content: bytes) -> Element:
    RECORD_TAGS.check(content.count(b"<"))
    parser = etree.XMLParser(
        encoding=undeclared_encoding(content),
        resolve_entities="internal",  # type: ignore[arg-type]
        no_network=True,
    )
    try:
        # Editors and templates leave blank lines above the declaration, which XML forbids.
        return etree.fromstring(content.removeprefix(codecs.BOM_UTF8).lstrip(), parser)
    except etree.XMLSyntaxError as error:
        if "Excessive depth" in str(error):
            raise LimitError(RECORD_NESTING.refusal) from error
        raise UnreadableError(f"is not well-formed XML: {one_line(error.msg or '')}") from error


def undeclared_encoding(content: bytes) -> str | None:
    """The encoding of a file that was plainly saved in another than it declares."""
    match = _DECLARED.match(content.removeprefix(codecs.BOM_UTF8))
    declared = match[1].lower() if match else b"utf-8"
    if declared == b"iso-8859-1" and _WINDOWS_MARKS.search(content):
        return "windows-1252"
    if b"\0" in content[:4] or not declared.startswith(b"utf"):
        return None
    if not content.isascii() and content.decode(errors="ignore").isascii():
        return "windows-1252"
    return None if declared == b"utf-8" else "utf-8"


def name(element: Element) -> str:
    return element.tag.rpartition("}")[2].lower()


def namespace(element: Element) -> str:
    return element.tag.rpartition("}")[0][1:]


def children(element: Element, *path: str) -> list[Element]:
    """The child elements or, given a path of lower-case names, those at the end of it."""
    if not path:
        return list(element.iterchildren("*"))
    found = [element]
    for step in path:
        found = [child for parent in found for child in children(parent) if name(child) == step]
    return found


def descendants(element: Element, *names: str) -> Iterator[Element]:
    return (found for found in element.iterdescendants("*") if name(found) in names)


def attribute(element: Element, local_name: str) -> str:
    for key, value in element.items():
        if str(key).rpartition("}")[2].lower() == local_name:
            return str(value).strip()
    return ""


def text(element: Element) -> str:
    return "".join(map(str, element.itertext()))


def first_text(element: Element, *path: str) -> str:
    return next(filter(None, (one_line(text(found)) for found in children(element, *path))), "")
