"""Opening a stored document, or pasted text, in the reader."""

from collections.abc import Iterable, Sequence

from extraction.analysis import Analysis, Context
from extraction.document import Document as Content
from extraction.evaluation import Gold
from extraction.keywords import Keyword
from extraction.methods import METHODS
from viewer.models import Document
from viewer.services.analysis.contexts import context_for, top_for
from viewer.services.reading.options import Options
from viewer.services.reading.reader import Reader
from viewer.services.scores.scoring import gold_of
from viewer.services.stored import content_of, keywords_of


def open_document(
    document: Document, options: Options, explain: Iterable[str] = (), standalone: bool = False
) -> Reader:
    """Its stored keywords. Reasons are not stored: the methods in `explain` run again."""
    keywords, collection = keywords_of(document), document.collection
    rerun = [METHODS[method] for method in explain if method in METHODS and method in keywords]
    analysis = Analysis(
        content_of(document), context_for(document, explain=True) if rerun else None
    )
    for method in rerun:
        explained = analysis.keywords(method, top_for(collection, method))
        keywords[method.id] = _with_reasons(keywords[method.id], explained)
    gold = gold_of(analysis, document.subjects)
    return Reader(analysis, gold, keywords, collection.method_labels, options, standalone)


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
