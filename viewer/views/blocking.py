"""A collection's blocked phrases."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.http import require_POST, require_safe

from viewer.models import Collection
from viewer.services.lookup.paging import page_of
from viewer.services.review import blocking
from viewer.services.review.decisions import LONGEST_PHRASE, DecisionError
from viewer.views.reviewers import reviewer_of

_ROWS = 100


@require_safe
def blocked(request: HttpRequest, pk: int) -> HttpResponse:
    collection = get_object_or_404(Collection, pk=pk)
    context = {
        "collection": collection,
        "tab": "review",
        "page": page_of(collection.blocked_phrases.all(), _ROWS, request.GET.get("page")),
        "longest_phrase": LONGEST_PHRASE,
    }
    return render(request, "review/blocked.html", context)


@require_POST
def block(request: HttpRequest, pk: int) -> HttpResponse:
    collection = get_object_or_404(Collection, pk=pk)
    try:
        made = blocking.block(collection, request.POST.get("phrase", ""), reviewer_of(request))
        messages.success(request, f"{made}. Where it was a keyword, the next one moves up.")
    except DecisionError as refusal:
        messages.warning(request, str(refusal))
    return redirect("blocked", pk)


@require_POST
def unblock(request: HttpRequest, pk: int, blocked: int) -> HttpResponse:
    collection = get_object_or_404(Collection, pk=pk)
    if made := collection.blocked_phrases.filter(pk=blocked).first():
        blocking.unblock(made)
        messages.success(request, f"“{made.phrase}” may be suggested again.")
    return redirect("blocked", pk)


urlpatterns = [
    path("collections/<int:pk>/blocked/", blocked, name="blocked"),
    path("collections/<int:pk>/blocked/add/", block, name="block"),
    path("collections/<int:pk>/blocked/<int:blocked>/undo/", unblock, name="unblock"),
]
