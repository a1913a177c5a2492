"""What a package's manifest says: IMS (SCORM, content packages, Common Cartridge) and EPUB."""

from collections.abc import Callable
from dataclasses import dataclass, field

from extraction.readers import dublin_core, lom, xml
from extraction.readers.fields import build_record
from extraction.readers.names import resolve
from extraction.readers.objects import Dialect, Record
from extraction.readers.xml import Element

MANIFEST = "imsmanifest.xml"


@dataclass
class Manifest:
    """Pages are named by their paths in lower case."""

    title: str = ""
    records: list[Record] = field(default_factory=list)
    """Those that describe the whole package."""
    page_records: dict[str, list[Record]] = field(default_factory=dict)
    reading_order: list[str] = field(default_factory=list)


def read_ims_manifest(
    path: str, content: bytes, records_at: Callable[[str], list[Record]]
) -> Manifest:
    """`records_at` reads the metadata file that a location element points to."""
    root = xml.parse_xml(content)

    def records_of(element: Element) -> list[Record]:
        records = []
        for metadata in xml.children(element, "metadata"):
            # Early IMS packages leave out the <lom> around <general>.
            records += [
                build_record(path, Dialect.LOM, content, "", lom.values(inline))
                for inline in (metadata, *xml.children(metadata))
                if xml.children(inline, "general") or lom.is_lom(inline)
            ]
            # Like LOM, Dublin Core that is written into a manifest is never edited there.
            for item in dublin_core.find_items(metadata):
                values = (statement.value for statement in dublin_core.statements(item, {}))
                records.append(build_record(path, Dialect.LOM, content, "", values))
            for location in xml.children(metadata, "location"):
                if link := xml.text(location).strip():
                    records += records_at(resolve(path, link))
        return records

    manifest = Manifest(xml.first_text(root, "organizations", "organization", "title"))
    for element in (root, *xml.children(root, "organizations", "organization")):
        manifest.records += records_of(element)

    def describe(pages: list[str], element: Element) -> None:
        # A sidecar is a page's record even with no keywords; a mere note in the manifest is not.
        if records := [each for each in records_of(element) if each.subjects or each.path != path]:
            for page in dict.fromkeys(pages):
                manifest.page_records.setdefault(page, []).extend(records)

    resources: dict[str, list[str]] = {}
    for resource in xml.descendants(root, "resource"):
        files = xml.children(resource, "file")
        pages = [_target(path, each) for each in (resource, *files) if each.get("href")]
        resources[resource.get("identifier", "")] = pages
        describe(pages, resource)
        for file in files:
            describe([_target(path, file)], file)
    for item in xml.descendants(root, "item"):
        references = (each.get("identifierref") for each in (item, *xml.descendants(item, "item")))
        pages = [page for name in references if name for page in resources.get(name, [])]
        manifest.reading_order += resources.get(item.get("identifierref", ""), [])[:1]
        describe(pages, item)
    return manifest


def epub_package(container: bytes) -> str:
    """The first OPF file that META-INF/container.xml names, relative to the book's root."""
    rootfiles = xml.descendants(xml.parse_xml(container), "rootfile")
    return next((found.get("full-path", "") for found in rootfiles), "")


def epub_reading_order(path: str, package: Element) -> list[str]:
    items = xml.children(package, "manifest", "item")
    targets = {
        item.get("id"): _target(path, item)
        for item in items
        if "html" in item.get("media-type", "html")
    }
    spine = xml.children(package, "spine", "itemref")
    return [targets[entry.get("idref")] for entry in spine if entry.get("idref") in targets]


def _target(path: str, element: Element) -> str:
    outermost_first = reversed([element, *element.iterancestors()])
    base = "".join(xml.attribute(each, "base") for each in outermost_first)
    return resolve(path, base + element.get("href", ""))
