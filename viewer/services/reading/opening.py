"""Opening a stored document, or pasted text, in the reader."""

from collections.abc import Iterable, Iterator, Sequence

from extraction.analysis import Analysis, Context
from extraction.document import Document as Content
from extraction.evaluation import Gold
from extraction.keywords import Keyword
from extraction.methods import METHODS
from viewer.models import Collection, Document
from viewer.services.analysis.contexts import Surroundings, top_for
from viewer.services.reading.options import Options
from viewer.services.reading.reader import Reader
from viewer.services.scores.scoring import gold_of
from viewer.services.stored import keywords_by_document, repeats_of, texts_of


def open_document(document: Document, options: Options, explain: Iterable[str] = ()) -> Reader:
    return next(open_documents(document.collection, [document], options, explain))


def open_documents(
    collection: Collection,
    documents: Sequence[Document],
    options: Options,
    explain: Iterable[str] = (),
    standalone: bool = False,
) -> Iterator[Reader]:
    """Their stored keywords. Reasons are not stored: the methods in `explain` run again."""
    rerun = [METHODS[method] for method in explain if method in METHODS]
    surroundings = Surroundings(collection) if rerun else None
    stored, labels = keywords_by_document(documents), collection.method_labels
    texts = texts_of(documents, surroundings.repeats if surroundings else repeats_of(collection.pk))
    for document, (content, left_out) in zip(documents, texts, strict=True):
        keywords = stored[document.pk]
        context = surroundings.context(document, explain=True) if surroundings else None
        analysis = Analysis(content, context)
        for method in (method for method in rerun if method.id in keywords):
            explained = analysis.keywords(method, top_for(collection, method))
            keywords[method.id] = _with_reasons(keywords[method.id], explained)
        gold = gold_of(analysis, document.subjects)
        yield Reader(analysis, gold, keywords, labels, options, standalone, left_out)


def _with_reasons(stored: Sequence[Keyword], explained: Sequence[Keyword]) -> list[Keyword]:
    by_text = {keyword.text: keyword for keyword in explained}
    return [by_text.get(keyword.text, keyword) for keyword in stored]


def open_content(content: Content, subjects: Sequence[str], options: Options) -> Reader:
    """Run every default method on text that belongs to no collection. Nothing is stored."""
    analysis = Analysis(content, Context(explain=True))
    methods = [method for method in METHODS.values() if method.by_default]
    keywords = {
        method.id: analysis.keywords(method, None if method.stores_natural_count else options.top)
        for method in methods
    }
    labels = {method.id: method.label for method in methods}
    return Reader(analysis, Gold(analysis.tokens, subjects), keywords, labels, options)
