"""The document page, and the explanations that it loads on demand."""

from dataclasses import replace
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import HttpResponseClientRefresh

from extraction.evaluation import Outcome
from extraction.methods.textrank import TEXTRANK
from viewer.models import Document
from viewer.services.analysis.queue import queue_extraction
from viewer.services.lookup.browsing import findings_about, neighbours
from viewer.services.reading.graph import draw_word_graph
from viewer.services.reading.opening import open_document
from viewer.services.reading.options import Options
from viewer.services.reading.reader import Reader

_HEADINGS = {
    Outcome.HIT: "Hits",
    Outcome.OVER_GENERATION: "Over-generation",
    Outcome.NEAR_MISS: "Near misses",
    Outcome.UNRELATED: "Unrelated",
}
_MOST_LISTED = 200


def _stored(pk: int) -> Document:
    return get_object_or_404(
        Document.objects.select_related("collection", "learning_object"), pk=pk
    )


@require_safe
def document(request: HttpRequest, pk: int) -> HttpResponse:
    stored = _stored(pk)
    reader = open_document(stored, Options.of(request.GET))
    return render(request, "documents/document.html", document_context(stored, reader, request.GET))


def document_context(document: Document, reader: Reader, choices: QueryDict) -> dict[str, Any]:
    view = choices.copy()
    for name in ("part", "find"):  # these two mean nothing on another document
        view.pop(name, None)
    find_query = f"?{view.urlencode()}&find=" if view else "?find="
    previous, following = neighbours(document)
    return {
        "document": document,
        "reader": reader,
        "part": reader.part(Options.of(choices).part),
        "findings": findings_about(Document.objects.filter(pk=document.pk)),
        "previous": previous,
        "next": following,
        "view_query": f"?{view.urlencode()}" if view else "",
        "find_query": "" if reader.standalone else find_query,
    }


@require_safe
def reasons(request: HttpRequest, pk: int) -> HttpResponse:
    """Why each keyword on the page was chosen, for its script to show when one is picked."""
    stored = _stored(pk)
    methods = set(request.GET.getlist("method") or stored.collection.method_labels)
    reader = open_document(stored, Options.of(request.GET), explain=methods)
    return render(request, "reader/reasons.html", {"reader": reader})


@require_safe
@vary_on_headers("HX-Request")
def explanation(request: HttpRequest, pk: int) -> HttpResponse:
    """One method's keywords with their reasons, by the kind of hit or error."""
    stored, method = _stored(pk), request.GET.get("method", "")
    reader = open_document(stored, replace(Options.of(request.GET), compare=method), [method])
    if not reader.compared:
        raise Http404
    picks = sorted((pick for pick in reader.picks if pick.is_shown), key=lambda pick: pick.rank)
    groups = {
        heading: [pick for pick in picks if pick.outcome is outcome]
        for outcome, heading in _HEADINGS.items()
    }
    if not reader.is_scored:
        groups = {"Keywords": picks}
    context = {
        "document": stored,
        "lane": reader.compared,
        "groups": [(heading, group) for heading, group in groups.items() if group],
        "most_listed": _MOST_LISTED,
        "drawing": draw_word_graph(reader.analysis) if picks and method == TEXTRANK.id else None,
    }
    template = "explanation_body" if "HX-Request" in request.headers else "explanation"
    return render(request, f"documents/{template}.html", context)


@require_safe
def state(request: HttpRequest, pk: int) -> HttpResponse:
    """Polled by the page of a queued document, which reloads once its turn has come."""
    if Document.objects.filter(pk=pk, state=Document.State.PENDING).exists():
        return HttpResponse(status=204)
    return HttpResponseClientRefresh()


@require_POST
def retry(request: HttpRequest, pk: int) -> HttpResponse:
    queue_extraction(_stored(pk).collection, Document.objects.filter(pk=pk))
    return redirect("document", pk)


urlpatterns = [
    path("documents/<int:pk>/", document, name="document"),
    path("documents/<int:pk>/reasons/", reasons, name="reasons"),
    path("documents/<int:pk>/explanation/", explanation, name="explanation"),
    path("documents/<int:pk>/state/", state, name="document-state"),
    path("documents/<int:pk>/retry/", retry, name="retry-document"),
]
