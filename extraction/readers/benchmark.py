"""JSON Lines of documents, as keyphrase benchmarks are published."""

import gzip
import json
from collections.abc import Iterator
from itertools import count
from typing import IO, Any, NamedTuple

from extraction.document import Block, BlockKind, Document
from extraction.errors import UnreadableError
from extraction.readers.blocks import one_line, visible
from extraction.readers.limits import PAGE_SIZE, UNPACKED_SIZE
from extraction.readers.objects import LearningObject, Page, Subject


class Line(NamedTuple):
    id: str
    title: str
    text: str
    fields: dict[str, Any]


def json_values(stream: IO[bytes], name: str) -> Iterator[tuple[int, Any]]:
    """The number and value of each line that is not blank."""
    lines = gzip.GzipFile(fileobj=stream) if name.lower().endswith(".gz") else stream
    size = 0
    for number in count(1):
        if not (line := lines.readline(PAGE_SIZE.most + 1)):
            return
        PAGE_SIZE.check(len(line))
        UNPACKED_SIZE.check(size := size + len(line))
        if not line.strip():
            continue
        try:
            value = json.loads(line)
        except (ValueError, RecursionError) as error:
            raise UnreadableError(f"line {number} is not JSON ({error})") from error
        yield number, value


def read_lines(stream: IO[bytes], name: str) -> Iterator[Line]:
    for number, fields in json_values(stream, name):
        if not isinstance(fields, dict) or not isinstance(fields.get("text"), str):
            raise UnreadableError(f"line {number} has no “text”")
        identifier = "" if fields.get("id") is None else one_line(str(fields["id"]))
        yield Line(
            identifier or str(number), str(fields.get("title") or ""), fields["text"], fields
        )


def as_object(line: Line, object_id: str, path: str, source: str) -> LearningObject:
    """An object of one page, whose gold is the line's `keyphrases`."""
    subjects = []
    keyphrases = line.fields.get("keyphrases") or []
    for wordings in keyphrases if isinstance(keyphrases, list) else [None]:
        variants: list[Any] = wordings if isinstance(wordings, list) else [wordings]
        if not all(isinstance(variant, str) for variant in variants):
            raise UnreadableError(f"the “keyphrases” of “{line.id}” are not a list of phrases")
        if texts := list(filter(None, map(one_line, variants))):
            is_stemmed = line.fields.get("stemmed") is True
            subjects.append(Subject(texts[0], path, "keyphrases", tuple(texts[1:]), is_stemmed))
    title = one_line(line.title)
    heading = [Block(BlockKind.HEADING, title, level=1)] if title else []
    paragraphs = filter(None, map(str.strip, visible(line.text).split("\n\n")))
    document = Document((*heading, *(Block(BlockKind.PARAGRAPH, text) for text in paragraphs)))
    page = Page(object_id, title or object_id, document)
    return LearningObject(object_id, source, page.title, subjects=tuple(subjects), pages=(page,))
