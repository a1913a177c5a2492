"""A collection's imports, and the report of each."""

from collections import Counter

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path
from django.views.decorators.http import require_safe

from extraction.readers.objects import Outcome
from viewer.models import Collection, Import
from viewer.services.analysis.queue import progress_of
from viewer.services.lookup.paging import page_of

_IMPORTS_ON_A_PAGE = 25
_LINES_ON_A_PAGE = 100
_OUTCOMES = {
    Outcome.FAILED: "Failed",
    Outcome.RECORD: "Records",
    Outcome.PAGE: "Pages",
    Outcome.SKIPPED: "Skipped",
}


@require_safe
def imports(request: HttpRequest, pk: int) -> HttpResponse:
    collection = get_object_or_404(Collection, pk=pk)
    page = page_of(collection.imports.all(), _IMPORTS_ON_A_PAGE, request.GET.get("page"))
    context = {"collection": collection, "tab": "imports", "page": page}
    return render(request, "imports/list.html", context)


@require_safe
def report(request: HttpRequest, pk: int) -> HttpResponse:
    done = get_object_or_404(Import.objects.select_related("collection"), pk=pk)
    counts = Counter(done.outcomes)
    shown = request.GET.get("outcome") if request.GET.get("outcome") in _OUTCOMES else None
    lines = done.lines.filter(outcome=shown) if shown else done.lines.all()
    count = counts[shown] if shown else counts.total()
    context = {
        "collection": done.collection,
        "progress": progress_of(done.collection),
        "tab": "imports",
        "done": done,
        "totals": _totals(done),
        "file_count": counts.total(),
        "failed": counts[Outcome.FAILED],
        "shown": shown,
        "outcomes": [(key, label, counts[key]) for key, label in _OUTCOMES.items() if counts[key]],
        "page": page_of(lines, _LINES_ON_A_PAGE, request.GET.get("page"), count),
    }
    return render(request, "imports/report.html", context)


def _totals(done: Import) -> list[tuple[str, str, int]]:
    return [
        ("object", "added", done.objects_added),
        ("object", "updated", done.objects_updated),
        ("object", "unchanged", done.objects_unchanged),
        ("page", "added", done.pages_added),
        ("page", "replaced", done.pages_replaced),
        ("page", "removed", done.pages_removed),
    ]


urlpatterns = [
    path("collections/<int:pk>/imports/", imports, name="imports"),
    path("imports/<int:pk>/", report, name="import"),
]
