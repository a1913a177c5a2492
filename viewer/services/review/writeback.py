"""A collection's records with their reviewed subjects: the download, and its preview."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import IO

from django.db.models import Exists, OuterRef, QuerySet

from extraction.readers.objects import Dialect, Record
from extraction.writeback import Revision, WrittenFile, write_back, write_zip
from viewer.models import Collection, Decision, LearningObject, RecordFile
from viewer.models import Record as StoredRecord
from viewer.services.batching import by_count
from viewer.services.lookup.paging import by_owner
from viewer.services.review.decisions import replay

_AT_ONCE = 500


@dataclass(frozen=True)
class Outcome:
    """What the decisions on one object come to."""

    item: LearningObject
    decisions: Sequence[Decision]
    records: Sequence[StoredRecord]

    @cached_property
    def imported(self) -> list[str]:
        return [subject.text for subject in self.item.subjects]

    @cached_property
    def reviewed(self) -> list[str]:
        if not self.decisions:
            return self.imported
        return [subject.text for subject in replay(self.item.subjects, self.decisions)]

    @property
    def added(self) -> list[str]:
        return list((Counter(self.reviewed) - Counter(self.imported)).elements())

    @property
    def removed(self) -> list[str]:
        return list((Counter(self.imported) - Counter(self.reviewed)).elements())

    @property
    def rewordings(self) -> dict[str, str]:
        """Each edited subject's latest wording, so that it keeps its place and its language."""
        originals: dict[str, str] = {}
        for decision in self.decisions:
            if decision.kind == Decision.Kind.EDIT:
                originals[decision.wording] = originals.pop(decision.phrase, decision.phrase)
        return {
            old: new for new, old in originals.items() if new in self.added and old in self.removed
        }

    @property
    def warnings(self) -> list[str]:
        return [
            f"A repeat of “{subject}” is removed from “{self.item.title}”. DSpace may ignore the "
            "removal of an exact repeat, so check the item afterwards."
            for subject in dict.fromkeys(self.removed)
            if subject in self.reviewed
        ]


def write_metadata(collection: Collection, stream: IO[bytes]) -> list[str]:
    """Write the zip of every object's records, and give the warnings that go with it."""
    batches = by_count(collection.learning_objects.iterator(), _AT_ONCE)
    contents = _contents(collection.record_files.all())
    warnings: list[str] = []

    def revisions() -> Iterable[Revision]:
        for outcome in chain.from_iterable(map(_outcomes, batches)):
            warnings.extend(outcome.warnings)
            yield _revision(outcome, contents)

    write_zip(write_back(revisions()), stream)
    return warnings


def revised_objects(collection: Collection) -> QuerySet[LearningObject]:
    """Those whose subjects a reviewer has changed."""
    changes = Decision.objects.exclude(kind=Decision.Kind.REJECT)
    return collection.learning_objects.filter(
        Exists(changes.filter(learning_object=OuterRef("pk")))
    )


def preview(items: Sequence[LearningObject]) -> list[tuple[Outcome, list[WrittenFile]]]:
    """For each of these `revised_objects`, its changes and the files that carry them."""
    outcomes = _outcomes(items)
    file_ids = {record.file_id for outcome in outcomes for record in outcome.records}
    contents = _contents(RecordFile.objects.filter(pk__among=file_ids))
    files = write_back(_revision(outcome, contents) for outcome in outcomes)
    return [
        (outcome, [file for file in files if _describes(file, outcome.item)])
        for outcome in outcomes
    ]


def _describes(file: WrittenFile, item: LearningObject) -> bool:
    return file.origin.source == item.source and item.source_path in file.objects


def _outcomes(items: Sequence[LearningObject]) -> list[Outcome]:
    keys = [item.pk for item in items]
    decisions = by_owner(Decision.objects.all(), "learning_object", keys)
    records = by_owner(StoredRecord.objects.all(), "learning_object", keys)
    return [Outcome(item, decisions[item.pk], records[item.pk]) for item in items]


def _contents(files: QuerySet[RecordFile]) -> dict[int, tuple[str, bytes]]:
    """Read apart from the records, since all the records of a list share one large file."""
    return {
        pk: (path, bytes(content))
        for pk, path, content in files.values_list("pk", "path", "content")
    }


def _revision(outcome: Outcome, contents: dict[int, tuple[str, bytes]]) -> Revision:
    item, records = outcome.item, []
    for record in outcome.records:
        path, content = contents[record.file_id]
        fields = tuple(map(tuple, record.fields))
        records.append(Record(path, Dialect(record.dialect), content, record.key, fields=fields))
    return Revision(
        item.source,
        item.source_path,
        item.title,
        item.description,
        tuple(records),
        tuple(outcome.reviewed),
        outcome.rewordings,
    )
