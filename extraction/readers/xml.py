"""Parse XML safely, and walk it by local name, since tools disagree on namespaces and case."""

import codecs
from collections.abc import Iterator
from typing import TypeAlias

from lxml import etree

from extraction.errors import LimitError, UnreadableError
from extraction.readers.blocks import one_line
from extraction.readers.limits import RECORD_NESTING, RECORD_TAGS

Element: TypeAlias = etree._Element


def parse_xml(content: bytes) -> Element:
    RECORD_TAGS.check(content.count(b"<"))
    parser = etree.XMLParser(resolve_entities="internal", no_network=True)  # type: ignore[arg-type]
    try:
        # Editors and templates leave blank lines above the declaration, which XML forbids.
        return etree.fromstring(content.removeprefix(codecs.BOM_UTF8).lstrip(), parser)
    except etree.XMLSyntaxError as error:
        if "Excessive depth" in str(error):
            raise LimitError(RECORD_NESTING.refusal) from error
        raise UnreadableError(f"is not well-formed XML: {one_line(error.msg or '')}") from error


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
