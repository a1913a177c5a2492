"""What the readers return: learning objects with their pages and records, and a report."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from extraction.document import Block, BlockKind, Document

ROOT = "."
"""The id of the object at the top of a source."""


class Dialect(StrEnum):
    DUBLIN_CORE = "dublin-core"  # oai_dc and qualified, alone or in an OAI-PMH list
    DSPACE = "dspace"
    DSPACE_CSV = "dspace-csv"
    RDF = "rdf"
    OPF = "opf"
    LOM = "lom"
    EXELEARNING = "exelearning"


class Outcome(StrEnum):
    PAGE = "page"
    RECORD = "record"
    SKIPPED = "skipped"  # nothing to import, and nothing wrong
    FAILED = "failed"


class ReportLine(NamedTuple):
    """What became of one file."""

    path: str
    outcome: Outcome
    detail: str = ""


@dataclass(frozen=True, slots=True)
class Subject:
    text: str
    path: str = ""
    """The file that it came from."""
    field: str = ""
    """Where in that file, such as "dc:subject", "dc.subject[en]" or "meta keywords"."""
    variants: tuple[str, ...] = ()
    """Other wordings that a benchmark accepts for it."""
    stemmed: bool = False
    """A benchmark gave it as Porter stems, which must not be stemmed again."""


@dataclass(frozen=True, slots=True)
class Record:
    """One item's description in a metadata file."""

    path: str
    dialect: Dialect
    content: bytes
    """The whole file. The records of a list share it, so it is stored once for each path."""
    key: str = ""
    """Which record of a list this is; empty when the file describes one item."""
    title: str = ""
    description: str = ""
    subjects: tuple[Subject, ...] = ()
    """As written, repeats included."""
    fields: tuple[tuple[str, str], ...] = ()
    """Every other field's name and value, for display."""


@dataclass(frozen=True, slots=True)
class Page:
    id: str
    title: str
    document: Document
    own_subjects: tuple[Subject, ...] | None = None
    """Its gold, from its own tags or sidecar; None when its gold is its object's subjects."""


@dataclass(frozen=True, slots=True)
class LearningObject:
    id: str
    """Its folder, or `file#identifier` for a record in a list."""
    source: str
    """The name of the source that it belongs to. With `id`, its identity across imports."""
    title: str
    description: str = ""
    subjects: tuple[Subject, ...] = ()
    """As written, repeats included, so that the audit can find them."""
    records: tuple[Record, ...] = ()
    pages: tuple[Page, ...] = ()
    """In reading order. Empty for a record that came alone."""

    @property
    def document(self) -> Document:
        """The pseudo-document: its pages joined or, if it has none, its title and description."""
        if self.pages:
            return Document.joined(page.document for page in self.pages)
        heading = Block(BlockKind.HEADING, self.title, level=1)
        paragraphs = (Block(BlockKind.PARAGRAPH, line) for line in self.description.splitlines())
        return Document((heading, *paragraphs))
