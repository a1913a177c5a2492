"""Edit XML as text, so that every byte outside the edits stays as it was.

A serialiser would rewrite line ends, quotes, character references and the declaration.
"""

import codecs
import re
from typing import NamedTuple
from xml.sax.saxutils import escape

from extraction.errors import UnreadableError
from extraction.readers.xml import Element, parse_xml, undeclared_encoding

_MARKUP = re.compile(
    r"""<!--.*?--> | <!\[CDATA\[.*?]]> | <\?.*?\?>
    | <! (?: [^"'<>\[]++ | "[^"]*" | '[^']*' )*+
    | (?P<tag> < (?: [^"'>]++ | "[^"]*" | '[^']*' )*+ > )""",
    re.VERBOSE | re.DOTALL,
)
_BY_MARK = {
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    b"\xef\xbb": "utf-8",
}


class _Place(NamedTuple):
    start: int
    content_start: int
    content_end: int
    end: int


class Splicer:
    def __init__(self, content: bytes) -> None:
        self.root = parse_xml(content)
        named = undeclared_encoding(content) or self.root.getroottree().docinfo.encoding
        self._encoding = _BY_MARK.get(content[:2]) or named or "utf-8"
        try:
            self._text = content.decode(self._encoding)
            self._places = dict(zip(self.root.iter("*"), _places(self._text), strict=True))
        except (LookupError, ValueError) as error:
            raise UnreadableError("cannot be edited, because of its encoding or DTD") from error
        self._edits: list[tuple[int, int, str]] = []

    def set_text(self, element: Element, text: str) -> None:
        place = self._places[element]
        self._edits.append((place.content_start, place.content_end, escape(text)))

    def remove(self, element: Element) -> None:
        place = self._places[element]
        self._edits.append((place.start - len(self._indent(element)), place.end, ""))

    def remove_attribute(self, element: Element, local_name: str) -> None:
        place = self._places[element]
        pattern = re.compile(rf"""\s+[\w.-]+:{local_name}\s*=\s*("[^"]*"|'[^']*')""", re.IGNORECASE)
        if match := pattern.search(self._text, place.start, place.content_start):
            self._edits.append((*match.span(), ""))

    def insert(self, parent: Element, after: Element | None, elements: list[str]) -> None:
        """Add markup after one of `parent`'s children, indented alike; or at its end, for None."""
        if after is not None:
            position = self._places[after].end
            indent = self._indent(after)
            self._edits.append((position, position, "".join(indent + new for new in elements)))
            return
        place = self._places[parent]
        if place.content_start == place.end:  # written as <parent/>
            end_tag = f"</{qualified_name(parent)}>"
            self._edits.append((place.end - 2, place.end, ">" + "".join(elements) + end_tag))
        else:
            self._edits.append((place.content_end, place.content_end, "".join(elements)))

    def result(self) -> bytes:
        pieces: list[str] = []
        position = 0
        for start, end, replacement in sorted(self._edits):
            pieces += self._text[position:start], replacement
            position = max(position, end)
        return "".join([*pieces, self._text[position:]]).encode(self._encoding, "xmlcharrefreplace")

    def _indent(self, element: Element) -> str:
        """The white space before an element."""
        end = start = self._places[element].start
        while self._text[start - 1] in " \t\r\n":
            start -= 1
        return self._text[start:end]


def qualified_name(element: Element) -> str:
    local_name = element.tag.rpartition("}")[2]
    return f"{element.prefix}:{local_name}" if element.prefix else local_name


def _places(text: str) -> list[_Place]:
    """Where each element of well-formed XML is, in document order."""
    places: list[_Place] = []
    unclosed: list[int] = []
    for match in _MARKUP.finditer(text):
        if not (tag := match["tag"]):
            continue
        if tag.startswith("</"):
            opened = unclosed.pop()
            places[opened] = places[opened]._replace(content_end=match.start(), end=match.end())
        else:
            if not tag.endswith("/>"):
                unclosed.append(len(places))
            places.append(_Place(match.start(), match.end(), match.end(), match.end()))
    return places
