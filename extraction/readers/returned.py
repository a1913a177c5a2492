"""Keymark's own metadata download, coming back.

Each of its zip entries has a comment that names the source, path and object that it was written
for, so that it updates those objects whatever the download has since been called.
"""

import json
from collections.abc import Iterator
from typing import NamedTuple, Self

from extraction.readers.blocks import visible
from extraction.readers.drafts import Draft
from extraction.readers.files import File, Files
from extraction.readers.limits import RECORD_SIZE
from extraction.readers.metadata import read_metadata
from extraction.readers.objects import Outcome

_MARK = b"keymark "


class Origin(NamedTuple):
    source: str
    path: str
    object_id: str
    """Empty for a list, whose records have their own."""
    left_out: str = "0"
    """A bit, in hexadecimal, for each record of a list whose object was deleted or superseded."""

    def as_comment(self) -> bytes:
        return _MARK + json.dumps(self).encode()

    @classmethod
    def of(cls, file: File) -> Self | None:
        comment = file.member.comment if file.member else b""
        try:
            parts = json.loads(comment.removeprefix(_MARK)) if comment.startswith(_MARK) else None
            origin = cls(*map(visible, parts)) if parts else None
            return origin if origin and int(origin.left_out, 16) >= 0 else None
        except (ValueError, TypeError, RecursionError):
            return None


def returned_drafts(files: Files, origins: dict[str, Origin]) -> Iterator[tuple[str, Draft]]:
    """Each object, with the name of its source."""
    drafts: dict[tuple[str, str], Draft] = {}
    for path, origin in origins.items():
        with files.reporting(path):
            content = files.read(files.by_path[path], RECORD_SIZE)
            left_out = int(origin.left_out, 16)
            for place, record in enumerate(read_metadata(origin.path, content).records):
                if left_out >> place & 1:
                    continue
                object_id = origin.object_id or f"{record.path}#{record.key}"
                key = origin.source, object_id
                drafts.setdefault(key, Draft(id=object_id)).records.append(record)
            files.note(path, Outcome.RECORD, f"written back for “{origin.source}”")
    return ((source, draft) for (source, _), draft in drafts.items())
