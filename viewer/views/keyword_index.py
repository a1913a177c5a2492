"""The keyword index, and each term's page."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path
from django.views.decorators.http import require_safe

from extraction.readers.blocks import one_line
from viewer.models import Collection, Term
from viewer.services.analysis.queue import progress_of
from viewer.services.lookup import term_lookup
from viewer.services.lookup.term_indexing import INDEXED_KEYWORDS

_TERMS, _USES = 50, 10


@require_safe
def keyword_index(request: HttpRequest, pk: int) -> HttpResponse:
    collection = get_object_or_404(Collection, pk=pk)
    query, only_subjects = one_line(request.GET.get("q", "")), request.GET.get("show") == "subjects"
    sort = request.GET.get("sort", "")
    if sort not in term_lookup.ORDERS:
        sort = "-documents"
    ids = term_lookup.term_ids(collection, query, only_subjects, sort)
    page = Paginator(ids, _TERMS).get_page(request.GET.get("page"))
    shown = term_lookup.ids_on(page)
    terms = Term.objects.defer("postings").in_bulk(shown)
    context = {
        "collection": collection,
        "tab": "keywords",
        "progress": progress_of(collection),
        "query": query,
        "only_subjects": only_subjects,
        "sort": sort,
        "page": page,
        "terms": [terms[pk] for pk in shown if pk in terms],
        "is_cut_short": query and page.paginator.count >= term_lookup.MOST_MATCHES,
        "indexed": INDEXED_KEYWORDS,
        "methods": collection.method_labels,
    }
    return render(request, "keyword_index/index.html", context)


@require_safe
def term(request: HttpRequest, pk: int) -> HttpResponse:
    collection = get_object_or_404(Collection, pk=pk)
    phrase = one_line(request.GET.get("phrase", ""))
    found = term_lookup.term_for(collection, phrase)
    phrase = found.text if found else phrase
    indexed = None if request.GET.get("show") == "mentions" else found
    ids = indexed.document_ids if indexed else term_lookup.pages_mentioning(collection, phrase)
    page = Paginator(ids, _USES).get_page(request.GET.get("page"))
    context = {
        "collection": collection,
        "tab": "keywords",
        "phrase": phrase,
        "term": found,
        "shows_mentions": not indexed,
        "page": page,
        "uses": term_lookup.uses(collection, phrase, list(page)),
    }
    return render(request, "keyword_index/term.html", context)


urlpatterns = [
    path("collections/<int:pk>/keywords/", keyword_index, name="keywords"),
    path("collections/<int:pk>/keywords/term/", term, name="term"),
]
