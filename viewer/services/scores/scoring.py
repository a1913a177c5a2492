"""Scoring one document, while extraction still has its tokens at hand."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from extraction import evaluation
from extraction.analysis import Analysis
from extraction.evaluation import CUTS, Counts, Gold, Scores, evaluate
from extraction.keywords import Keyword
from extraction.readers.objects import Subject
from viewer.models import Document, DocumentScore, DocumentTerms
from viewer.models.scores import Against, LeftOut, packed, unpacked
from viewer.services.lookup.term_indexing import terms_of
from viewer.services.review.decisions import reviewed_subjects


class Scored(NamedTuple):
    """One document's unsaved rows."""

    scores: list[DocumentScore]
    terms: DocumentTerms


def gold_of(analysis: Analysis, subjects: Iterable[Subject]) -> Gold:
    listed = [evaluation.Subject(each.text, each.variants, each.stemmed) for each in subjects]
    return Gold(analysis.tokens, listed)


def score(
    document: Document,
    analysis: Analysis,
    keywords: Mapping[str, Sequence[Keyword]],
    has_decisions: bool,
) -> Scored:
    """Score all of a document's stored keywords. Pass the result to `store`."""
    texts = {method: [keyword.text for keyword in ranked] for method, ranked in keywords.items()}
    reviewed = reviewed_subjects(document) if has_decisions else None
    if reviewed is None:
        subjects = {Against.BOTH: document.subjects}
    else:
        subjects = {Against.IMPORTED: document.subjects, Against.REVIEWED: reviewed}

    rows = []
    for against, listed in subjects.items():
        gold = gold_of(analysis, listed)
        row = DocumentScore(
            document_id=document.pk,
            collection_id=document.collection_id,
            kind=document.kind,
            against=against,
            left_out=_reason_to_leave_out(analysis, gold),
        )
        if not row.left_out:
            scores = evaluate(gold, texts)
            row.methods = scores.methods
            row.counts = packed(scores.counts, "<i4")
            row.overlap = packed(scores.overlap, "<i4")
        rows.append(row)
    return Scored(rows, terms_of(document, gold, texts))  # the last gold is the reviewed one


def _reason_to_leave_out(analysis: Analysis, gold: Gold) -> str:
    if not analysis.tokens.word_count:
        return LeftOut.NO_TEXT
    if not analysis.is_english:
        return LeftOut.OTHER_LANGUAGE
    return "" if len(gold.level(stemmed=False)) else LeftOut.NO_SUBJECTS


def store(scored: Sequence[Scored]) -> None:
    """Replace the documents' rows. Call it in the transaction that stores their keywords."""
    documents = [each.terms.document_id for each in scored]
    DocumentScore.objects.filter(document__in=documents).delete()
    DocumentScore.objects.bulk_create(row for each in scored for row in each.scores)
    DocumentTerms.objects.filter(document__in=documents).update(is_replaced=True)
    DocumentTerms.objects.bulk_create(each.terms for each in scored)


def scores_of(row: DocumentScore, methods: Sequence[str]) -> Scores:
    """A stored row for just these methods, with zeros for any that it lacks."""
    size = len(row.methods)
    counts = unpacked(row.counts, "<i4", 2, 2, size, len(CUTS), len(Counts._fields))
    overlap = unpacked(row.overlap, "<i4", 2, len(CUTS), size, size)
    return Scores(
        tuple(methods),
        aligned(counts, row.methods, methods, axes=[2]),
        aligned(overlap, row.methods, methods, axes=[2, 3]),
    )


def aligned(
    values: np.ndarray, stored: Sequence[str], wanted: Sequence[str], axes: Sequence[int]
) -> np.ndarray:
    """Rearrange the axes that run over the `stored` methods to run over the `wanted` ones."""
    if list(stored) == list(wanted):
        return values
    places = [stored.index(method) if method in stored else len(stored) for method in wanted]
    values = np.pad(values, [(0, int(axis in axes)) for axis in range(values.ndim)])
    for axis in axes:
        values = values.take(places, axis)
    return values
