"""Dublin Core in XML: oai_dc, qualified, DSpace's dcvalue, RDF/XML and OPF."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from extraction.readers import xml
from extraction.readers.fields import Value
from extraction.readers.objects import Dialect
from extraction.readers.subjects import is_classification
from extraction.readers.xml import Element

_NAMESPACE = re.compile(
    r"purl\.org/(dc/(elements|terms)|metadata/dublin_core)|dublincore\.org/", re.IGNORECASE
)
_RECORD_ELEMENTS = ("dc", "qualifieddc", "dublin_core", "dublincore")
_PLAIN_CONTAINERS = ("metadata", "record")
_LABELS = ("value", "label", "preflabel", "name")


class Statement(NamedTuple):
    """One value, and where it is written."""

    value: Value
    field: Element
    """The element that names it, such as dc:subject; the item itself for an attribute."""
    holder: Element
    """The element whose text it is, which in RDF may be inside `field` or far from it."""


def is_dublin_core(qualified_name: str) -> bool:
    return bool(_NAMESPACE.search(qualified_name))


def find_items(root: Element) -> list[Element]:
    """The outermost elements whose children describe something."""
    items = list(_outermost_items(root))
    if items != [root] and all(map(_could_be_any_data, items)):
        return []
    # RDF also gives titles to what its one item merely refers to, such as a series.
    catalogued = [item for item in items if _has_subject(item)]
    if len(catalogued) == 1:
        links = {xml.attribute(field, "resource") for field in xml.children(catalogued[0])} - {""}
        others = (item for item in items if item is not catalogued[0])
        if all(xml.attribute(item, "about") in links for item in others):
            return catalogued
    return items


def _has_subject(item: Element) -> bool:
    return any(_field_name(field, item).startswith("subject") for field in xml.children(item))


def _could_be_any_data(item: Element) -> bool:
    """A quiz or a player's settings may have a plain <metadata> with a title too."""
    is_marked = any(xml.namespace(each) or _is_dspace_field(each) for each in xml.children(item))
    return xml.name(item) in _PLAIN_CONTAINERS and not is_marked and not _has_subject(item)


def _outermost_items(element: Element) -> Iterator[Element]:
    names = {_field_name(child, element).partition(".")[0] for child in xml.children(element)}
    names.update(statement.value.name for statement in _attributes(element))
    # A description alone is not enough: RDF gives one to every link that it mentions.
    if xml.name(element) in _RECORD_ELEMENTS or names & {"title", "subject"}:
        yield element
    else:
        for child in xml.children(element):
            yield from _outermost_items(child)


def dialect_of(item: Element) -> Dialect:
    if any(map(_is_dspace_field, xml.children(item))):
        return Dialect.DSPACE
    root = xml.name(item.getroottree().getroot())
    return {"rdf": Dialect.RDF, "package": Dialect.OPF}.get(root, Dialect.DUBLIN_CORE)


def rdf_nodes(root: Element) -> dict[str, Element]:
    """What RDF describes at its top level, by the name under which other nodes refer to it."""
    nodes = xml.children(root) if xml.name(root) == "rdf" else []
    return {
        about: node
        for node in nodes
        if (about := xml.attribute(node, "about") or xml.attribute(node, "nodeid"))
    }


def statements(item: Element, nodes: Mapping[str, Element]) -> Iterator[Statement]:
    yield from _attributes(item)
    for field in xml.children(item):
        if not (name := _field_name(field, item)):
            continue
        reference = xml.attribute(field, "resource") or xml.attribute(field, "nodeid")
        node = nodes.get(reference, field)
        holders = _holders(node)
        for holder in holders:
            part = node if len(holders) == 1 else list_entry(holder)
            scheme = name == "subject" and _classification([node, *part.iter("*")])
            full_name = f"subject.{scheme}" if scheme else name
            value = Value(full_name, xml.text(holder), _label(field, full_name))
            yield Statement(value, field, holder)


def list_entry(holder: Element) -> Element:
    """The entry of an RDF list that a value is in; or else the value's own element."""
    around = (holder, *holder.iterancestors())
    return next((element for element in around if xml.name(element) == "li"), holder)


def _is_dspace_field(element: Element) -> bool:
    return xml.name(element) in ("dcvalue", "field") and bool(xml.attribute(element, "element"))


def _field_name(field: Element, item: Element) -> str:
    if _is_dspace_field(field):
        parts = (xml.attribute(field, "element").lower(), xml.attribute(field, "qualifier").lower())
        return ".".join(part for part in parts if part not in ("", "none"))
    namespace, container = xml.namespace(field), xml.name(item)
    is_field = (
        is_dublin_core(namespace)
        or (container in _RECORD_ELEMENTS and namespace in ("", xml.namespace(item)))
        or (container in _PLAIN_CONTAINERS and not namespace)
    )
    return xml.name(field) if is_field else ""


def _label(field: Element, name: str) -> str:
    if _is_dspace_field(field):
        return f"dc.{name}"
    return f"{field.prefix or 'dc'}:{name}"


def _attributes(item: Element) -> Iterator[Statement]:
    for key, text in item.items():
        if is_dublin_core(str(key)):
            name = str(key).rpartition("}")[2].lower()
            yield Statement(Value(name, str(text), f"dc:{name}"), item, item)


def _classification(elements: list[Element]) -> str:
    """The scheme, such as "lcc", if these elements around a value make it a shelf mark."""
    for element in elements:
        schemes = (xml.attribute(element, key) for key in ("type", "scheme", "resource"))
        if scheme := next(filter(is_classification, (xml.name(element), *schemes)), ""):
            return re.split(r"[\W_]", scheme)[-1].lower()
    return ""


def _holders(node: Element) -> list[Element]:
    """The elements whose text is a field's values."""
    inner = xml.children(node)
    if not inner or (node.text or "").strip():
        return [node]
    if members := list(xml.descendants(node, "li")):
        members = members[:1] if xml.name(inner[0]) == "alt" else members
        return [next(xml.descendants(member, *_LABELS), member) for member in members]
    if len(inner) > 1 and all(xml.name(child) == "value" for child in inner):
        return inner
    return [next(xml.descendants(node, *_LABELS), node)]
