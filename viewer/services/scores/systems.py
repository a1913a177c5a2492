"""Outside systems: other extractors' keywords, stored and scored like a method's."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO

from django.db import transaction
from django.db.models import QuerySet

from extraction.errors import KeymarkError
from extraction.evaluation.outside import Ranked, read_ranked
from extraction.methods import METHODS
from extraction.readers.blocks import one_line
from extraction.readers.limits import Limit
from viewer.models import Collection, Document, Result
from viewer.services.analysis.queue import queue_extraction
from viewer.services.batching import by_size

SYSTEMS = Limit("outside systems in a collection", 20, "systems")
NAME_LENGTH = Limit("the length of a system’s name", 60, "characters")

_KEYWORDS_AT_ONCE = 20_000


@dataclass
class Loaded:
    systems: dict[str, str] = field(default_factory=dict)
    """The id of each, by its name in the file."""
    documents: set[int] = field(default_factory=set)
    unknown_lines: int = 0
    first_unknown: str = ""

    def __str__(self) -> str:
        names = ", ".join(f"“{system}”" for system in self.systems.values())
        text = f"Loaded {names} for {len(self.documents):,} of the collection’s documents."
        if self.unknown_lines:
            text += (
                f" Lines that name none of them: {self.unknown_lines:,},"
                f" such as “{self.first_unknown}”."
            )
        return text


def load(collection: Collection, stream: IO[bytes], file_name: str, name: str = "") -> Loaded:
    """Store a file's systems in place of any of the same name, and queue their scoring.

    `name` renames the file's only system. A file with any fault changes nothing.
    """
    index = _DocumentIndex(collection)
    loaded = _checked(index, read_ranked(stream, file_name), name)
    stream.seek(0)
    with transaction.atomic():
        locked = Collection.objects.select_for_update().get(pk=collection.pk)
        systems = list(loaded.systems.values())
        locked.outside_methods |= {system: system for system in systems}
        SYSTEMS.check(len(locked.outside_methods))
        locked.save(update_fields=["outside_methods"])
        _results(collection).filter(method__in=systems).delete()

        # Where a system answered for some pages, its silence on the rest counts against it.
        kinds: set[tuple[str, str]] = set()
        results = _results_in(index, read_ranked(stream, file_name), loaded, kinds)
        for batch in by_size(results, lambda result: len(result.rows) + 1, _KEYWORDS_AT_ONCE):
            Result.objects.bulk_create(
                {(result.document_id, result.method): result for result in batch}.values(),
                update_conflicts=True,
                unique_fields=["document", "method"],
                update_fields=["rows"],
            )
        silences = (
            Result.of(pk, system, Result.OUTSIDE, [])
            for pk, kind in index.kinds.items()
            for system in systems
            if (system, kind) in kinds
        )
        Result.objects.bulk_create(silences, batch_size=1000, ignore_conflicts=True)
        queue_extraction(collection)
    return loaded


@transaction.atomic
def remove(collection: Collection, system: str) -> None:
    locked = Collection.objects.select_for_update().get(pk=collection.pk)
    if locked.outside_methods.pop(system, None) is None:
        choices = ", ".join(f"“{other}”" for other in locked.outside_methods) or "none"
        raise KeymarkError(f"“{collection}” has no outside system “{system}”. It has {choices}.")
    locked.save(update_fields=["outside_methods"])
    _results(collection).filter(method=system).delete()
    queue_extraction(collection)


def _results(collection: Collection) -> QuerySet[Result]:
    return Result.objects.filter(document__collection=collection)


class _DocumentIndex:
    def __init__(self, collection: Collection) -> None:
        self.kinds: dict[int, str] = {}
        self._by_id: dict[tuple[str, str], int] = {}
        owned: dict[int, list[int]] = {}
        columns = ("pk", "kind", "path", "learning_object")
        for pk, kind, path, owner in collection.documents.values_list(*columns):
            self.kinds[pk], self._by_id[kind, path] = kind, pk
            owned.setdefault(owner, []).append(pk)
        # Where every object is one page, as in a benchmark, a line serves both of its documents.
        are_twins = all(len(documents) == 2 for documents in owned.values())
        self._twins = {pk: pair for pair in owned.values() for pk in pair} if are_twins else {}
        self.example = next((path for kind, path in self._by_id if kind == Document.Kind.PAGE), "")

    def named_by(self, ranked: Ranked) -> list[int]:
        for kind in [ranked.kind] if ranked.kind else Document.Kind.values:
            if pk := self._by_id.get((kind, ranked.document_id)):
                return self._twins.get(pk, [pk])
        return []


def _checked(index: _DocumentIndex, lines: Iterator[Ranked], name: str) -> Loaded:
    loaded = Loaded()
    for ranked in lines:
        if documents := index.named_by(ranked):
            loaded.documents.update(documents)
            loaded.systems |= {system: _system_id(name or system) for system in ranked.keywords}
            SYSTEMS.check(len(loaded.systems))
        else:
            loaded.unknown_lines += 1
            loaded.first_unknown = loaded.first_unknown or one_line(ranked.document_id[:200])
    if loaded.unknown_lines and not loaded.documents:
        raise KeymarkError(
            "No line names a document of this collection."
            f" The first id is “{loaded.first_unknown}”; ids here look like “{index.example}”."
        )
    if not loaded.systems:
        raise KeymarkError("The file holds no keywords.")
    if len(set(loaded.systems.values())) < len(loaded.systems):
        names = ", ".join(f"“{one_line(system)}”" for system in loaded.systems)
        raise KeymarkError(f"The file holds several systems ({names}), which cannot share a name.")
    return loaded


def _system_id(name: str) -> str:
    # Commas separate methods in the viewer's addresses.
    system = one_line(name.replace(",", " ")) or "outside"
    NAME_LENGTH.check(len(system))
    return f"{system} (outside)" if system in METHODS else system


def _results_in(
    index: _DocumentIndex, lines: Iterator[Ranked], loaded: Loaded, kinds: set[tuple[str, str]]
) -> Iterator[Result]:
    """Also notes in `kinds` each kind of document that a system answered for."""
    for ranked in lines:
        documents = index.named_by(ranked)
        for name, keywords in ranked.keywords.items():
            for pk in documents:
                kinds.add((loaded.systems[name], index.kinds[pk]))
                yield Result.of(pk, loaded.systems[name], Result.OUTSIDE, keywords)
