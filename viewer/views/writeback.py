"""The metadata download, and the page that previews it."""

from io import BytesIO

from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from viewer.models import Collection
from viewer.services.lookup.paging import page_of
from viewer.services.review import writeback

_ROWS = 50


@require_safe
def preview(request: HttpRequest, pk: int) -> HttpResponse:
    collection = get_object_or_404(Collection, pk=pk)
    page = page_of(writeback.revised_objects(collection), _ROWS, request.GET.get("page"))
    context = {
        "collection": collection,
        "tab": "review",
        "page": page,
        "changes": writeback.preview(list(page)),
    }
    return render(request, "review/write_back.html", context)


@require_safe
def download(request: HttpRequest, pk: int) -> FileResponse:
    collection = get_object_or_404(Collection, pk=pk)
    archive = BytesIO()
    writeback.write_metadata(collection, archive)
    archive.seek(0)
    name = f"{slugify(collection.name) or 'collection'}-metadata.zip"
    return FileResponse(archive, as_attachment=True, filename=name)


urlpatterns = [
    path("collections/<int:pk>/metadata/", preview, name="write-back"),
    path("collections/<int:pk>/metadata.zip", download, name="metadata-zip"),
]
