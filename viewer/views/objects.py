"""The object page: its record, its subjects, its pages and its pseudo-document."""

from collections import defaultdict
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.urls import path
from django.views.decorators.http import require_safe

from viewer.models import Document, LearningObject
from viewer.services.analysis.queue import progress_of
from viewer.services.lookup.browsing import findings_about
from viewer.services.lookup.paging import page_of
from viewer.views.collections import ROWS, document_rows


@require_safe
def learning_object(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(LearningObject.objects.select_related("collection"), pk=pk)
    return render(request, "objects/object.html", object_context(found, request.GET))


def object_context(learning_object: LearningObject, choices: QueryDict) -> dict[str, Any]:
    collection, documents = learning_object.collection, learning_object.documents
    page = page_of(documents.filter(kind=Document.Kind.PAGE), ROWS, choices.get("page"))
    wholes = list(documents.filter(kind=Document.Kind.OBJECT))
    rows = document_rows(collection, [*wholes, *page])
    by_origin = defaultdict(list)
    for subject in learning_object.subjects:
        by_origin[subject.path, subject.field].append(subject.text)
    return {
        "collection": collection,
        "object": learning_object,
        "progress": progress_of(collection),
        "origins": [(*origin, texts) for origin, texts in by_origin.items()],
        "records": learning_object.records.select_related("file").defer("file__content"),
        "findings": findings_about(documents.all()),
        "wholes": rows[: len(wholes)],
        "rows": rows[len(wholes) :],
        "page": page,
    }


urlpatterns = [path("objects/<int:pk>/", learning_object, name="object")]
