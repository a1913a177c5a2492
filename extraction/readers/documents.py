"""Documents straight from files, for extraction with no collection around them."""

from collections.abc import Iterator
from pathlib import Path

from extraction.document import Document
from extraction.readers.benchmark import read_lines
from extraction.readers.faults import named_faults, naming
from extraction.readers.html import decode_text, read_html
from extraction.readers.limits import PAGE_SIZE
from extraction.readers.names import BENCHMARK_SUFFIXES, is_page

_HTML_STARTS = (b"<!doctype html", b"<html")


def read_documents(path: Path) -> Iterator[tuple[str, Document]]:
    """The id and text of each document in an HTML, text or `.jsonl[.gz]` file."""
    with naming(str(path)), named_faults(), path.open("rb") as stream:
        if path.name.lower().endswith(BENCHMARK_SUFFIXES):
            for line in read_lines(stream, path.name):
                yield line.id, Document.from_text(line.text, line.title)
            return
        content = stream.read(PAGE_SIZE.most + 1)
        PAGE_SIZE.check(len(content))
        is_html = is_page(path.name) or content.lstrip()[:14].lower().startswith(_HTML_STARTS)
        yield str(path), read_html(content) if is_html else Document.from_text(decode_text(content))
