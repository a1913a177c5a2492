"""Downloads, and the page that lists them."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from django.http import FileResponse, Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from extraction.errors import KeymarkError
from viewer.models import Collection
from viewer.services.analysis.queue import progress_of
from viewer.services.exports import EXPORTS, FORMATS, export
from viewer.services.scores import charts
from viewer.services.scores.summary import summarise
from viewer.services.scores.switches import Switches
from viewer.views.site import write_site
from viewer.views.summary import switch_context

MOST_SITE_PAGES = 200
"""A site is drawn whole before its download starts. Larger ones are for the command."""


def _file_name(collection: Collection, what: str, extension: str) -> str:
    return f"{slugify(collection.name) or 'collection'}-{what}.{extension}"


def _attachment(collection: Collection, what: str, extension: str) -> dict[str, str | None]:
    name = _file_name(collection, what, extension)
    return {"Content-Disposition": content_disposition_header(True, name)}


@require_safe
def exports(request: HttpRequest, pk: int) -> HttpResponse:
    collection = get_object_or_404(Collection, pk=pk)
    context = {
        "collection": collection,
        "tab": "exports",
        "progress": progress_of(collection),
        "formats": FORMATS,
        "charts": charts.CHARTS,
        "offers_site": collection.page_count <= MOST_SITE_PAGES,
    }
    switches = switch_context(Switches.chosen_in(request.GET))
    return render(request, "summary/exports.html", context | switches)


@require_safe
def download(request: HttpRequest, pk: int, what: str) -> StreamingHttpResponse:
    collection = get_object_or_404(Collection, pk=pk)
    if what not in EXPORTS:
        raise Http404("There is no such export.")
    format_id = request.GET.get("format", EXPORTS[what].default_format)
    if format_id not in FORMATS:
        raise Http404("There is no such format.")
    return StreamingHttpResponse(
        export(collection, what, format_id, request.GET.dict()),
        content_type=FORMATS[format_id].media_type,
        headers=_attachment(collection, what, FORMATS[format_id].extension),
    )


@require_safe
def chart(request: HttpRequest, pk: int, name: str) -> HttpResponse:
    collection = get_object_or_404(Collection, pk=pk)
    if name not in charts.CHARTS:
        raise Http404("There is no such chart.")
    summary = summarise(collection, Switches.chosen_in(request.GET))
    try:
        drawing = charts.standalone(name, collection, summary)
    except KeymarkError as error:
        raise Http404(str(error)) from error
    return HttpResponse(drawing, "image/svg+xml", headers=_attachment(collection, name, "svg"))


@require_safe
def site(request: HttpRequest, pk: int) -> FileResponse:
    collection = get_object_or_404(Collection, pk=pk, page_count__lte=MOST_SITE_PAGES)
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        files = Path(folder, "site")
        write_site(collection, files, explain=False)  # no request extracts a whole collection
        archive = Path(shutil.make_archive(str(files), "zip", files)).open("rb")  # noqa: SIM115
    return FileResponse(archive, as_attachment=True, filename=_file_name(collection, "site", "zip"))


urlpatterns = [
    path("collections/<int:pk>/exports/", exports, name="exports"),
    path("collections/<int:pk>/exports/site.zip", site, name="site-zip"),
    path("collections/<int:pk>/exports/<slug:name>.svg", chart, name="chart"),
    path("collections/<int:pk>/exports/<slug:what>/", download, name="download"),
]
