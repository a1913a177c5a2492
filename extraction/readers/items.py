"""Which of a folder's records describe one item, and which describe a single file."""

import posixpath
import re
from collections.abc import Iterable

from extraction.readers.files import File
from extraction.readers.folders import Folder
from extraction.readers.names import ATTACHMENT_SUFFIXES, is_page, is_standard_record, stem
from extraction.readers.objects import Dialect, Record

_LABEL = re.compile(r"(?<=.)[._-](oai_dc|dc|lom|meta|metadata)$")
_SUFFIX = re.compile(r"\.[a-z]\w{0,4}$")


def describes_folder(record: Record) -> bool:
    """Whether its name says so. DSpace keeps each further schema in a metadata_NAME.xml."""
    is_schema = record.dialect is Dialect.DSPACE and stem(record.path).lower().startswith(
        "metadata_"
    )
    return is_schema or is_standard_record(record.path)


def sidecar_targets(
    folder: Folder, records: list[Record], uses_sidecars: bool
) -> dict[str, File | None]:
    """For each sidecar's path, the page that it describes, or None if it describes another file.

    "tea.html.xml" is always a sidecar. "tea.xml" or "tea_dc.xml" may instead describe the whole
    folder, and does when it is the only record there. In a source that `uses_sidecars` of the first
    kind, so is "tea.anything.xml", even if its file is missing.
    """
    by_name = {name.lower(): file for name, file in folder.files.items()}
    pages = {stem(page.path).lower(): page for page in folder.pages}
    attachments = {stem(name) for name in by_name if name.endswith(ATTACHMENT_SUFFIXES)}
    targets: dict[str, File | None] = {}
    for record in records:
        described = _LABEL.sub("", stem(record.path).lower())
        if is_page(described):
            if described in by_name:
                targets[record.path] = by_name[described]
        elif (
            described.endswith(ATTACHMENT_SUFFIXES)
            or described in by_name
            or (uses_sidecars and _SUFFIX.search(described))
        ):
            targets[record.path] = None
        elif len(records) == 1 or describes_folder(record):
            continue
        elif described in pages or described in attachments:
            targets[record.path] = pages.get(described)
    return targets


def group_by_item(records: list[Record], has_pages: bool) -> list[list[Record]]:
    """A folder's records, grouped by what they describe, with the folder's own group first."""
    own = list(filter(describes_folder, records))
    if _identify_several(own):
        own = []
    others = [record for record in records if not (own and describes_folder(record))]
    if has_pages and len({record.dialect for record in others}) == len(others):
        dialects = {record.dialect for record in own}
        own += [record for record in others if record.dialect not in dialects]
        others = [record for record in others if record.dialect in dialects]

    by_title = {record.title.casefold(): own for record in own}
    groups = [own] if own else []
    for record in others:
        title = record.title.casefold()
        group = by_title.get(title) if title else own
        if group and not _identify_several([group[0], record]):
            group.append(record)
        else:
            groups.append([record])
            by_title.setdefault(title, groups[-1])
    return groups


def named_pages(record: Record, pages: dict[str, File]) -> list[File]:
    """The pages that a record in a list names in one of its fields."""
    folder = posixpath.dirname(record.path)
    paths = (posixpath.join(folder, text.replace("\\", "/")).lower() for _, text in record.fields)
    return [pages[path] for path in dict.fromkeys(paths) if path in pages]


def _identify_several(records: Iterable[Record]) -> bool:
    """Whether records in one dialect have identifiers, and none in common."""
    first: dict[Dialect, set[str]] = {}
    for record in records:
        identifiers = {text for name, text in record.fields if name.startswith("identifier")}
        if identifiers and not first.setdefault(record.dialect, identifiers) & identifiers:
            return record.dialect is not Dialect.DSPACE  # its files each hold one schema's fields
    return False
