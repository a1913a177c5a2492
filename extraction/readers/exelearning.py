"""The project file that eXeLearning puts in its exports: content.xml, or contentv3.xml before 3."""

from collections.abc import Iterator

from extraction.readers import xml
from extraction.readers.fields import Value
from extraction.readers.xml import Element

TEMPLATE_FOLDERS = ("idevices", "theme", "libs")

_AS_DUBLIN_CORE = {
    "pp_title": "title", "pp_description": "description", "pp_keywords": "subject",
    "pp_author": "creator", "pp_lang": "language", "pp_license": "rights",
    "_title": "title", "_description": "description", "_author": "creator",
}  # fmt: skip


def is_project(root: Element) -> bool:
    return xml.name(root) == "ode" or root.get("class") == "exe.engine.package.Package"


def values(root: Element) -> Iterator[Value]:
    for entry in xml.children(root, "odeproperties", "odeproperty"):
        if (key := xml.first_text(entry, "key")) in _AS_DUBLIN_CORE:
            yield Value(_AS_DUBLIN_CORE[key], xml.first_text(entry, "value"), key)
    for key, entry in _dictionary(root):
        if key in _AS_DUBLIN_CORE:
            yield Value(_AS_DUBLIN_CORE[key], entry.get("value", ""))
        elif key == "dublinCore":
            for name, field in _dictionary(entry):
                yield Value(name, field.get("value", ""), f"dublinCore {name}")


def _dictionary(instance: Element) -> Iterator[tuple[str, Element]]:
    """A Python object's attributes, which eXeLearning 2 saves as alternate keys and values."""
    for dictionary in xml.children(instance, "dictionary"):
        entries = xml.children(dictionary)
        for key, entry in zip(entries[::2], entries[1::2], strict=False):
            yield key.get("value", ""), entry
