"""The list of collections, a collection's objects and documents, and its progress."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from extraction.text.quotations import Quotation
from viewer.models import Collection, Document
from viewer.services.analysis.queue import progress_of, retry_failed
from viewer.services.lookup import browsing, search
from viewer.services.lookup.paging import in_order, page_of

ROWS = 50
OBJECTS = "objects"
LISTS = {"page": "Pages", OBJECTS: "Objects", "object": "Pseudo-documents"}


class ListForm(forms.Form):
    list = forms.ChoiceField(choices=LISTS.items(), required=False)
    q = forms.CharField(
        label="Search",
        max_length=300,
        required=False,
        widget=forms.SearchInput({"placeholder": "Words in the text, or part of a title"}),
    )
    only = forms.ChoiceField(
        label="Show",
        choices=[("", "All"), *((key, each.label) for key, each in browsing.FILTERS.items())],
        required=False,
    )
    sort = forms.CharField(required=False)


@require_safe
def collections(request: HttpRequest) -> HttpResponse:
    listed = Collection.objects.all()
    return render(request, "collections/list.html", {"collections": listed})


@require_safe
def collection(request: HttpRequest, pk: int) -> HttpResponse:
    context = collection_context(get_object_or_404(Collection, pk=pk), request.GET)
    return render(request, "collections/documents.html", context)


def collection_context(collection: Collection, choices: QueryDict) -> dict[str, Any]:
    form = ListForm(choices)
    form.is_valid()  # a value that makes no sense counts as not given
    listed, query, only, sort = (form.cleaned_data.get(name, "") for name in form.fields)
    listed = listed or (Document.Kind.PAGE if collection.page_count else OBJECTS)
    sought, is_cut_short = search.matching(collection, query) if query else (None, False)
    rows: Any = (
        browsing.objects_of(collection, sought, only, sort)
        if listed == OBJECTS
        else browsing.documents_of(collection, listed, sought, only, sort)
    )
    # The database sorts and skips bare keys much faster than whole rows.
    keys = rows.values_list("pk", flat=True)
    if query or only:
        keys = list(keys)  # one pass over the collection gives both the count and the page
    if query and not sort and listed == Document.Kind.PAGE:
        keys = search.best_first(keys, query)
    page = page_of(keys, ROWS, choices.get("page"))
    found = rows.model.objects.all()
    shown = in_order(found if listed == OBJECTS else found.select_related("learning_object"), page)
    return {
        "collection": collection,
        "tab": "collection",
        "progress": progress_of(collection),
        "form": form,
        "lists": LISTS,
        "listed": listed,
        "query": query,
        "most_found": is_cut_short and search.MOST_READ,
        "only": only,
        "sort": sort,
        "page": page,
        "rows": shown if listed == OBJECTS else document_rows(collection, shown, query),
    }


def document_rows(
    collection: Collection, documents: Sequence[Document], query: str = ""
) -> list[tuple[Document, list[str], Quotation | None]]:
    keywords = browsing.leading_keywords(collection, documents)
    snippets = search.snippets(documents, query) if query else {}
    return [(each, keywords.get(each.pk, []), snippets.get(each.pk)) for each in documents]


@require_safe
def progress(request: HttpRequest, pk: int) -> HttpResponse:
    """The progress bar alone. It polls while there is work, and says when there is none left."""
    collection = get_object_or_404(Collection, pk=pk)
    progress = progress_of(collection)
    context = {"collection": collection, "progress": progress}
    response = render(request, "collections/progress.html", context)
    return response if progress.is_busy else trigger_client_event(response, "finished")


@require_POST
def retry(request: HttpRequest, pk: int) -> HttpResponse:
    retry_failed(get_object_or_404(Collection, pk=pk))
    return redirect("collection", pk)


urlpatterns = [
    path("", collections, name="collections"),
    path("collections/<int:pk>/", collection, name="collection"),
    path("collections/<int:pk>/progress/", progress, name="progress"),
    path("collections/<int:pk>/retry/", retry, name="retry-collection"),
]
