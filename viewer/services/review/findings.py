"""Audit a collection, and bring its stored findings into line without losing a decision."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef

from extraction.analysis import Analysis
from extraction.anomalies import findings as engine
from extraction.anomalies import profiles
from extraction.anomalies.audit import audit
from extraction.readers.objects import Subject
from viewer.models import Collection, Document, Finding, Flag, Note, Profile
from viewer.services.digests import digest_of
from viewer.services.review.suggestions import Evidence

_AT_ONCE = 200


class _Pair(NamedTuple):
    """A new or changed finding, with the id of its stored self if it has one."""

    finding: engine.Finding
    stored: int | None
    names: str


def profile(document: Document, analysis: Analysis, evidence: Evidence) -> Profile:
    """The unsaved row that lets review judge a document without reading it again."""
    if document.is_page:
        found = profiles.profile_page(analysis)
    else:
        # A benchmark's stems cannot be looked for as they are written.
        subjects = [subject.text for subject in document.subjects if not subject.stemmed]
        found = profiles.profile_object(analysis, subjects)
    return Profile(
        document=document,
        sketch=found.sketch,
        topic=found.topic,
        absent=found.absent,
        evidence=evidence,
    )


def refresh(collection: Collection) -> None:
    """Find the collection's anomalies. This may change which documents are excluded."""
    pairs, gone = _pair_up(collection, audit(_audited_objects(collection)))
    # Short transactions let reviewers carry on. If this is cut short, the next run finishes it.
    for start in range(0, len(pairs), _AT_ONCE):
        _store(collection, pairs[start : start + _AT_ONCE])
    for start in range(0, len(gone), _AT_ONCE):
        _retire(gone[start : start + _AT_ONCE])


def _audited_objects(collection: Collection) -> Iterator[profiles.AuditedObject]:
    """Every object whose pseudo-document has been extracted, with its extracted pages."""
    ids = list(collection.learning_objects.values_list("pk", flat=True))
    for start in range(0, len(ids), _AT_ONCE):
        chosen = Document.objects.filter(
            learning_object__in=ids[start : start + _AT_ONCE], profile__isnull=False
        )
        # Most pages only repeat their object's subjects, which need not be read again.
        owners = chosen.exclude(kind=Document.Kind.PAGE, has_own_subjects=False)
        subjects: dict[int, Sequence[Subject]] = {
            document.pk: document.subjects for document in owners.only("subject_rows")
        }
        texts = defaultdict(list)
        for object_id, pk, position, words, is_english, sketch, topic, absent in chosen.values_list(
            "learning_object", "pk", "position", "prose_word_count", "is_english",
            "profile__sketch", "profile__topic", "profile__absent",
        ):  # fmt: skip
            found = profiles.Profile(words or 0, bool(is_english), bytes(sketch), topic, absent)
            texts[object_id].append((position, profiles.AuditedPage(pk, found, subjects.get(pk))))
        for (position, whole), *pages in texts.values():
            if position == 0:
                yield profiles.AuditedObject(
                    whole.id, whole.profile, whole.own_subjects or (), [page for _, page in pages]
                )


def _pair_up(collection: Collection, found: list[engine.Finding]) -> tuple[list[_Pair], list[int]]:
    """The new and changed findings, and the ids of the stored ones that are now gone."""
    stored: dict[tuple[str, str], int] = {}
    current: dict[int, str] = {}
    # Where two stored findings hold a fact, the one that is current comes last and wins.
    for pk, rule_id, facts, version, is_current in collection.findings.order_by(
        "is_current", "id"
    ).values_list("pk", "rule_id", "facts", "digest", "is_current"):
        stored.update(((rule_id, fact), pk) for fact in facts)
        if is_current:
            current[pk] = version

    names = _document_names(collection, {id for finding in found for id in finding.documents})
    pairs = []
    taken: set[int | None] = set()
    for finding in found:
        selves = {stored.get((finding.rule.id, fact)) for fact in finding.facts} - taken
        same = min(filter(None, selves), default=None)
        taken.add(same)
        lines = [remark.subject for remark in finding.remarks]
        lines += [names.get(id, "") for id in finding.documents]
        pair = _Pair(finding, same, "\n".join(lines).casefold())
        if same is None or current.pop(same, "") != _version(pair):
            pairs.append(pair)
    return pairs, list(current)


def _document_names(collection: Collection, ids: set[int]) -> dict[int, str]:
    rows = collection.documents.order_by().values_list("pk", "title", "path").iterator()
    return {pk: f"{title}\n{path}" for pk, title, path in rows if pk in ids}


def _version(pair: _Pair) -> str:
    finding = pair.finding
    documents, excludes = sorted(finding.documents.items()), sorted(finding.excludes)
    return digest_of(finding.evidence, documents, excludes, finding.remarks, pair.names)


@transaction.atomic
def _store(collection: Collection, pairs: list[_Pair]) -> None:
    rows = Finding.objects.select_for_update().in_bulk(
        [pair.stored for pair in pairs if pair.stored]
    )
    flagged = {id for finding, *_ in pairs for id in (*finding.documents, *finding.excludes)}
    span = min(flagged), max(flagged)
    # An object may have been deleted since the audit read it.
    existing = set(collection.documents.filter(pk__range=span).values_list("pk", flat=True))
    # Exclusions go with the rule and the document, so they last when clusters split or merge.
    exclusions = Flag.objects.filter(document__pk__range=span, is_excluded=True)
    excluded = set(exclusions.values_list("finding__rule_id", "document"))
    Flag.objects.filter(finding__in=rows).delete()

    flags = []
    for pair in pairs:
        finding = pair.finding
        row = rows.get(pair.stored) or Finding(collection=collection, rule_id=finding.rule.id)
        _update(row, pair)
        flags += [
            Flag(
                finding=row,
                document_id=id,
                is_named=id in finding.documents,
                seen=finding.documents.get(id, ""),
                is_excludable=id in finding.excludes,
                is_excluded=id in finding.excludes
                and (row.state == Finding.State.EXCLUDED or (row.rule_id, id) in excluded),
            )
            for id in dict.fromkeys([*finding.documents, *sorted(finding.excludes)])
            if id in existing
        ]
    Flag.objects.bulk_create(flags)


def _update(row: Finding, pair: _Pair) -> None:
    finding = pair.finding
    # A decision covers the facts that its reviewer saw: anything new opens the finding again.
    if row.is_open or not finding.facts.issubset(row.facts):
        row.state, row.facts = Finding.State.OPEN, sorted(finding.facts)
    row.rank = list(engine.RULES).index(row.rule_id)
    row.evidence, row.remark_rows = finding.evidence, finding.remarks
    row.document_count, row.names = len(finding.documents), pair.names
    row.digest, row.is_current = _version(pair), True
    row.save()


@transaction.atomic
def _retire(ids: list[int]) -> None:
    gone = Finding.objects.filter(pk__in=ids)
    gone.update(is_current=False)
    Flag.objects.filter(finding__in=ids).delete()
    noted = Note.objects.filter(finding=OuterRef("pk"))
    gone.filter(~Exists(noted), state=Finding.State.OPEN).delete()
