"""Learning Object Metadata, in IEEE's binding, IMS's older one, and their national profiles."""

import re
from collections.abc import Iterator

from extraction.readers import xml
from extraction.readers.fields import Value
from extraction.readers.xml import Element

_AS_DUBLIN_CORE = {
    "title": ("general", "title"),
    "description": ("general", "description"),
    "language": ("general", "language"),
    "coverage": ("general", "coverage"),
    "identifier": ("general", "identifier", "entry"),
    "format": ("technical", "format"),
    "rights": ("rights", "description"),
}
_VCARD_NAME = re.compile(r"\bFN:(.*?)(?=\s+[A-Z]{1,12}[:;]|$)", re.MULTILINE)


def is_lom(element: Element) -> bool:
    name = xml.name(element)
    return name == "lom" or (name == "record" and bool(xml.children(element, "general")))


def values(lom: Element) -> Iterator[Value]:
    for name, path in _AS_DUBLIN_CORE.items():
        for field in xml.children(lom, *path):
            yield from (Value(name, text) for text in _strings(field)[:1])
    for entity in xml.children(lom, "lifecycle", "contribute", "entity"):
        card = xml.text(entity)
        names = _VCARD_NAME.findall(card) if "VCARD" in card.upper() else [card]
        yield from (Value("contributor", name) for name in names)
    # A classification's keywords describe the classification, but some tools use no others.
    for section in ("general", "classification"):
        keywords = xml.children(lom, section, "keyword") + xml.children(lom, section, "keywords")
        texts = [text for keyword in keywords for text in _strings(keyword)]
        yield from (Value("subject", text, f"LOM {section} keyword") for text in texts)
        if texts:
            return


def _strings(field: Element) -> list[str]:
    """A field's text in one language: English if it has that, or else its first."""
    by_language: dict[str, list[str]] = {}
    for string in xml.children(field) or [field]:
        if (text := xml.text(string)).strip():
            language = xml.attribute(string, "language") or xml.attribute(string, "lang")
            by_language.setdefault(language[:2].lower(), []).append(text)
    return by_language.get("en") or next(iter(by_language.values()), [])
