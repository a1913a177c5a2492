"""Pages and pseudo-documents, their text, and each method's keywords for them."""

from collections.abc import Iterable
from typing import Self

from django.db import models

from extraction.document import BLOCK_SEPARATOR, Block, BlockKind, Emphasis, Style
from extraction.document import Document as Content
from extraction.jsonl import row_of
from extraction.keywords import Keyword
from extraction.search_terms import search_terms
from viewer.models.claimable import Claimable
from viewer.models.collections import Collection
from viewer.models.objects import TITLE_ORDER, HasSubjects, LearningObject

HAS_NO_SUBJECTS = models.Q(subject_rows=[])
_LIST_ORDER = ["collection", "kind", "learning_object", "position"]


class Document(HasSubjects, Claimable):
    """A page or a pseudo-document. Its subjects are the gold that it is scored against."""

    class Kind(models.TextChoices):
        PAGE = "page"
        OBJECT = "object", "Pseudo-document"

    class State(models.TextChoices):
        PENDING = "pending"  # any earlier results stay visible
        DONE = "done"
        FAILED = "failed"

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="documents")
    learning_object = models.ForeignKey(LearningObject, models.CASCADE, related_name="documents")
    kind = models.CharField(max_length=10, choices=Kind)
    path = models.TextField()
    """Its id in the collection, among documents of its kind."""
    source_path = models.TextField()
    """A page's id inside its object's source."""
    position = models.PositiveIntegerField()
    """Pages count from 1 in reading order; the pseudo-document is 0."""
    title = models.TextField()
    has_own_subjects = models.BooleanField(default=False)
    """Its gold came from its own tags or sidecar, not from its object."""
    declared_language = models.TextField(default="")
    word_count = models.PositiveIntegerField(default=0)
    """Of all that a reader sees, repeated text and code included."""
    digest = models.CharField(max_length=32)
    """Of its content."""

    state = models.CharField(max_length=10, choices=State, default=State.PENDING)
    is_english = models.BooleanField(null=True)
    """None until it has been extracted."""
    prose_word_count = models.PositiveIntegerField(null=True)
    """Of what the extractors saw. None until it has been extracted."""

    class Meta:
        ordering = ["learning_object_id", "position"]
        constraints = [
            models.UniqueConstraint(fields=["collection", "kind", "path"], name="document_id")
        ]
        indexes = [
            models.Index(
                fields=["collection", "learning_object", "position"], name="document_order"
            ),
            models.Index(
                fields=[*_LIST_ORDER, "state", "is_english", "prose_word_count"],
                name="document_order_by_kind",  # the last three let filters skip the rows
            ),
            models.Index(
                fields=[*_LIST_ORDER, "subject_rows"],
                condition=HAS_NO_SUBJECTS,
                name="document_no_subjects",
            ),
            models.Index("collection", "kind", TITLE_ORDER, "id", name="document_by_title"),
            models.Index(
                fields=["collection", "kind", "word_count", "id"], name="document_by_size"
            ),
            models.Index(
                fields=["collection", "state", "claimed_by", "attempts", "id"],
                name="document_queue",
            ),
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def is_page(self) -> bool:
        return self.kind == self.Kind.PAGE


class DocumentText(models.Model):
    """A page's text, or the title and description of an object that has no pages.

    Any other pseudo-document has no row here: it is joined from its pages when it is needed.
    """

    document = models.OneToOneField(Document, models.CASCADE, primary_key=True, related_name="body")
    text = models.TextField()
    layout = models.JSONField()
    """For each block, its kind, length, level and emphasis."""
    terms = models.TextField()
    """Its distinct words, which full-text search indexes."""

    def __str__(self) -> str:
        return self.text[:80]

    @classmethod
    def of(cls, content: Content) -> Self:
        layout = [
            [
                block.kind.value,
                len(block.text),
                block.level,
                [[start, end, style.value] for start, end, style in block.emphasis],
            ]
            for block in content.blocks
        ]
        return cls(text=content.text, layout=layout, terms=search_terms(content.text))

    @property
    def blocks(self) -> tuple[Block, ...]:
        blocks, start = [], 0
        for kind, length, level, spans in self.layout:
            emphasis = tuple(Emphasis(low, high, Style(style)) for low, high, style in spans)
            blocks.append(
                Block(BlockKind(kind), self.text[start : start + length], level, emphasis)
            )
            start += length + len(BLOCK_SEPARATOR)
        return tuple(blocks)


class Result(models.Model):
    """One method's keywords for one document, in a single row."""

    OUTSIDE = "outside"
    """The version of an outside system's results, which extraction leaves alone."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="results", db_index=False)
    method = models.CharField(max_length=100)
    version = models.CharField(max_length=32)
    """A digest of everything that the keywords depend on."""
    rows = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["document", "method"], name="one_result")]

    def __str__(self) -> str:
        return self.method

    @classmethod
    def of(cls, document_id: int, method: str, version: str, keywords: Iterable[Keyword]) -> Self:
        return cls(
            document_id=document_id,
            method=method,
            version=version,
            rows=list(map(row_of, keywords)),
        )

    @property
    def keywords(self) -> list[Keyword]:
        """Best first."""
        return [Keyword(*row) for row in self.rows]
