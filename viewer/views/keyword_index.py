"""The keyword index, and each term's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path
from django.views.decorators.http import require_safe

from extraction.readers.blocks import one_line
from viewer.models import Collection, Term
from viewer.services.analysis.queue import progress_of
from viewer.services.lookup import search, term_lookup
from viewer.services.lookup.paging import in_order, page_of
from viewer.services.lookup.term_indexing import INDEXED_KEYWORDS, folded

_TERMS, _USES = 50, 10


@require_safe
def keyword_index(request: HttpRequest, pk: int) -> HttpResponse:
    collection = get_object_or_404(Collection, pk=pk)
    query, only_subjects = one_line(request.GET.get("q", "")), request.GET.get("show") == "subjects"
    sort = request.GET.get("sort", "")
    if sort not in term_lookup.ORDERS:
        sort = "-documents"
    ids = term_lookup.term_ids(collection, query, only_subjects, sort)
    count = None if folded(query) or only_subjects else collection.term_count
    page = page_of(ids, _TERMS, request.GET.get("page"), count)
    context = {
        "collection": collection,
        "tab": "keywords",
        "progress": progress_of(collection),
        "query": query,
        "only_subjects": only_subjects,
        "sort": sort,
        "page": page,
        "terms": in_order(Term.objects.defer("postings"), page),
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
    ids, is_cut_short = (
        (indexed.document_ids, False)
        if indexed
        else term_lookup.pages_mentioning(collection, phrase)
    )
    page = page_of(ids, _USES, request.GET.get("page"))
    context = {
        "collection": collection,
        "tab": "keywords",
        "phrase": phrase,
        "term": found,
        "shows_mentions": not indexed,
        "page": page,
        "most_found": is_cut_short and search.MOST_READ,
        "uses": term_lookup.uses(collection, phrase, list(page)),
    }
    return render(request, "keyword_index/term.html", context)


urlpatterns = [
    path("collections/<int:pk>/keywords/", keyword_index, name="keywords"),
    path("collections/<int:pk>/keywords/term/", term, name="term"),
]
