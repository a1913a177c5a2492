"""Tell what kind of metadata a file holds, and read its records."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from extraction.errors import UnreadableError
from extraction.readers import batch_csv, dublin_core, exelearning, lom, xml
from extraction.readers.fields import build_record, unique_keys
from extraction.readers.objects import Dialect, Record
from extraction.readers.xml import Element

# These borrow Dublin Core's elements to describe something that is no learning object.
_OTHER_FORMATS = ("rss", "feed", "svg", "html", "xmpmeta", "coreproperties", "document-meta")
_ITEM_ID = re.compile(r"\S*\d")


class Item(NamedTuple):
    key: str
    element: Element


@dataclass(frozen=True)
class Metadata:
    records: list[Record] = field(default_factory=list)
    deleted: int = 0
    root: Element | None = None

    @property
    def is_list(self) -> bool:
        return any(record.key for record in self.records)


def read_metadata(path: str, content: bytes) -> Metadata:
    """A file's records. It has none if it is some other kind of XML or table."""
    if not content.strip():
        raise UnreadableError("is empty")
    if path.lower().endswith((".csv", ".tsv")):
        return _read_table(path, content)
    root = xml.parse_xml(content)
    if xml.name(root) == "manifest":
        return Metadata(root=root)
    if exelearning.is_project(root):
        record = build_record(path, Dialect.EXELEARNING, content, "", exelearning.values(root))
        return Metadata([record])
    nodes = dublin_core.rdf_nodes(root)
    records = []
    for key, item in find_items(root):
        if lom.is_lom(item):
            dialect, values = Dialect.LOM, lom.values(item)
        else:
            dialect = dublin_core.dialect_of(item)
            values = (statement.value for statement in dublin_core.statements(item, nodes))
        records.append(build_record(path, dialect, content, key, values))
    return Metadata(records, sum(map(_is_deleted, _harvested(root))), root)


def find_items(root: Element) -> list[Item]:
    """Each element that describes an item, with its key if the file is a list."""
    if xml.name(root) in _OTHER_FORMATS or "/rss/" in str(root.nsmap.get(None)):
        return []
    if harvested := _harvested(root):
        live = [record for record in harvested if not _is_deleted(record)]
        described = [
            (xml.first_text(record, "header", "identifier"), item)
            for record in live
            for metadata in xml.children(record, "metadata")
            for item in _described_in(metadata)[:1]
        ]
        if live and not described:
            raise UnreadableError("holds records in neither Dublin Core nor LOM: harvest oai_dc")
        is_list = len(harvested) > 1 or bool(xml.children(root, "listrecords"))
    else:
        described = [(_identifier(item), item) for item in _described_in(root)]
        described = described[:1] if xml.name(root) == "package" else described
        is_list = len(described) > 1
    keys = unique_keys(identifier for identifier, _ in described)
    return [
        Item(key if is_list else "", item) for key, (_, item) in zip(keys, described, strict=True)
    ]


def _described_in(element: Element) -> list[Element]:
    loms = [found for found in (element, *xml.children(element)) if lom.is_lom(found)]
    return loms or dublin_core.find_items(element)


def _identifier(item: Element) -> str:
    return (
        xml.attribute(item, "about")
        or xml.first_text(item, "identifier")
        or xml.first_text(item, "title")
    )


def _harvested(root: Element) -> list[Element]:
    """OAI-PMH records, with or without their envelope."""
    records = [root] if xml.name(root) == "record" else xml.descendants(root, "record")
    return [record for record in records if xml.children(record, "header")]


def _is_deleted(record: Element) -> bool:
    return xml.attribute(xml.children(record, "header")[0], "status").lower() == "deleted"


def _read_table(path: str, content: bytes) -> Metadata:
    if not (batch := batch_csv.read_batch(content)):
        return Metadata()
    records = [
        build_record(path, Dialect.DSPACE_CSV, content, key, batch_csv.values(batch.header, row))
        for key, row in batch.rows.items()
    ]
    # A spreadsheet's totals and notes have nothing to read, and no id of DSpace's kind either.
    items = [
        record
        for record in records
        if record.title or record.subjects or record.description or _ITEM_ID.match(record.key)
    ]
    if not items:
        raise UnreadableError("has a header, but no row with a title or subjects below it")
    return Metadata(items)
