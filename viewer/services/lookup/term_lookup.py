"""Reading the keyword index: finding terms, and quoting them from their documents."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import QuerySet

from extraction.analysis import Analysis
from extraction.readers.objects import Subject
from extraction.text.quotations import Quotation, quotations
from viewer.models import Collection, Decision, Document, Term
from viewer.services.lookup import search
from viewer.services.lookup.paging import by_owner, in_order
from viewer.services.lookup.term_indexing import folded, term_keys
from viewer.services.lookup.term_search import terms_holding
from viewer.services.review.decisions import subjects_after
from viewer.services.scores.scoring import gold_of
from viewer.services.stored import contents_of, keywords_by_document, repeats_of

MOST_MATCHES = 300
ORDERS = {
    "-documents": ("-document_count", "folded"),
    "documents": ("document_count", "-folded"),
    "term": ("folded",),
    "-term": ("-folded",),
}


class Use(NamedTuple):
    """One document's use of a term."""

    document: Document
    is_subject: bool
    ranks: dict[str, int]
    """Each method that chose it, and its rank there, from 1."""
    occurrences: int
    quotation: Quotation | None


def term_for(collection: Collection, phrase: str) -> Term | None:
    return collection.terms.filter(key=term_keys([phrase])[0]).first()


def term_ids(
    collection: Collection, query: str, only_subjects: bool, order: str
) -> QuerySet | list[int]:
    def listed(terms: QuerySet[Term]) -> QuerySet:
        shown = terms.filter(is_subject=True) if only_subjects else terms
        return shown.order_by(*ORDERS[order]).values_list("pk", flat=True)

    if not folded(query):
        return listed(collection.terms.all())
    same = listed(collection.terms.filter(key=term_keys([query])[0]))
    # Reading the matches at once searches one time, where counting first would take two.
    matches = listed(terms_holding(collection, folded(query)))[:MOST_MATCHES]
    return list(dict.fromkeys([*same, *matches]))


def pages_mentioning(collection: Collection, phrase: str) -> tuple[list[int], bool]:
    """The ids of the pages that hold the phrase, at any rank, and whether they were cut short."""
    query = phrase if phrase.isalnum() else f'"{phrase}"'
    sought, is_cut_short = search.holding(collection, query)
    pages = collection.documents.filter(sought, kind=Document.Kind.PAGE)
    return list(pages.values_list("pk", flat=True)), is_cut_short


def uses(collection: Collection, phrase: str, document_ids: Sequence[int]) -> list[Use]:
    key = term_keys([phrase])[0]
    documents = in_order(Document.objects.select_related("learning_object"), document_ids)
    objects = [document.learning_object_id for document in documents]
    decisions = by_owner(Decision.objects.all(), "learning_object", objects)
    keywords = keywords_by_document(documents)
    contents = contents_of(documents, repeats_of(collection.pk))

    found = []
    for document, content in zip(documents, contents, strict=True):
        ranks = {}
        for method, ranked in keywords[document.pk].items():
            keys = term_keys([keyword.text for keyword in ranked])
            if key in keys:
                ranks[method] = keys.index(key) + 1
        # The index holds the reviewed subjects.
        reviewed = subjects_after(document, decisions[document.learning_object_id])
        subjects = document.subjects if reviewed is None else reviewed
        subject_keys = term_keys([subject.text for subject in subjects])
        is_subject = key in subject_keys
        wanted = subjects[subject_keys.index(key)] if is_subject else Subject(phrase)

        analysis = Analysis(content)
        spans = next(iter(gold_of(analysis, [wanted]).level(stemmed=False).spans()), ())
        spelled = [analysis.tokens.text[start:end] for start, end in spans[:1]]
        quotation = next(iter(quotations(analysis.tokens, spelled)), None)
        found.append(Use(document, is_subject, ranks, len(spans), quotation))
    return found
