"""A collection as plain files that open from disk, rendered by the viewer's own templates."""

import re
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import cache, partial
from html import escape, unescape
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urljoin, urlsplit

from django.conf import settings
from django.contrib.staticfiles import finders
from django.db.models import Manager
from django.http import HttpRequest, QueryDict
from django.template import Engine, RequestContext
from django.urls import resolve, reverse
from tqdm import tqdm

from extraction.errors import KeymarkError
from viewer.models import Collection
from viewer.processes import pool_of
from viewer.services.batching import by_count
from viewer.services.reading.opening import open_documents
from viewer.services.reading.options import Options
from viewer.views.collections import LISTS, collection_context
from viewer.views.documents import document_context
from viewer.views.objects import object_context
from viewer.views.summary import summary_context

# Templates escape quotation marks, so no text of a user's can look like one of these attributes.
_LINK = re.compile(r' (href|src|data-next|data-previous)="([/?][^"]*)"')
_OWN_PAGE = re.compile(r"(index|list-\w+|(document|object)-\d+)(-\d+)?\.html")
_OWN_ASSET = "static/css/tokens.css"
_AT_ONCE = 20


class _Page(NamedTuple):
    address: str
    """In the viewer."""
    template: str
    context: dict[str, Any]


def write_site(
    collection: Collection, folder: Path, processes: int = 1, explain: bool = True
) -> None:
    """Write `folder/index.html` and its neighbours, in place of any site that is there.

    To `explain` its keywords, every method runs again on every document.
    """
    _clear(folder)
    assets = {f"fonts/{font.name}" for font in _asset("fonts").iterdir()}
    batches = [
        partial(_overviews, collection),
        *(partial(_objects, collection, ids) for ids in _batched(collection.learning_objects)),
        *(partial(_documents, collection, explain, ids) for ids in _batched(collection.documents)),
    ]
    with ExitStack() as stack:
        is_shared = processes > 1 and collection.page_count + collection.object_count > _AT_ONCE
        each = stack.enter_context(pool_of(processes)).map if is_shared else map
        written = each(partial(_write, folder), batches)
        for used in tqdm(written, total=len(batches), unit="batch", leave=False, disable=None):
            assets |= used
    for name in assets:
        target = folder / "static" / name
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(_asset(name), target)


def _clear(folder: Path) -> None:
    if (folder / _OWN_ASSET).exists():
        for file in folder.iterdir():
            if _OWN_PAGE.fullmatch(file.name):
                file.unlink()
    elif (folder / "index.html").exists():
        raise KeymarkError(f"{folder} holds another site’s index.html. Choose another folder.")
    # Written first, so that even an export that is cut short is known as ours.
    (folder / _OWN_ASSET).parent.mkdir(parents=True, exist_ok=True)
    (folder / _OWN_ASSET).touch()


def _asset(name: str) -> Path:
    return Path(str(finders.find(name)))


def _batched(rows: Manager) -> Iterator[list[int]]:
    return by_count(rows.values_list("pk", flat=True), _AT_ONCE)


def _overviews(collection: Collection) -> Iterator[_Page]:
    home = reverse("collection", args=[collection.pk])
    for query in ("", *(f"list={listed}" for listed in LISTS)):
        yield from _paged(
            f"{home}?{query}", "collections/documents.html", collection_context, collection
        )
    summary = reverse("summary", args=[collection.pk])
    yield _Page(summary, "summary/summary.html", summary_context(collection, QueryDict()))


def _objects(collection: Collection, ids: Sequence[int]) -> Iterator[_Page]:
    for each in collection.learning_objects.filter(pk__among=ids):
        address = reverse("object", args=[each.pk])
        yield from _paged(f"{address}?", "objects/object.html", object_context, each)


def _documents(collection: Collection, explain: bool, ids: Sequence[int]) -> Iterator[_Page]:
    explained = collection.method_labels if explain else {}
    documents = list(collection.documents.filter(pk__among=ids).select_related("learning_object"))
    readers = open_documents(collection, documents, Options(), explained, standalone=True)
    for document, reader in zip(documents, readers, strict=True):
        for part in range(1, len(reader.parts) + 1):
            address = f"{reverse('document', args=[document.pk])}?part={part}"
            context = document_context(document, reader, QueryDict(f"part={part}"))
            yield _Page(address, "documents/document.html", context)


def _paged(
    address: str, template: str, context_of: Callable[..., dict[str, Any]], subject: Any
) -> Iterator[_Page]:
    number, last = 1, 1
    while number <= last:
        paged = f"{address}&page={number}"
        context = context_of(subject, QueryDict(urlsplit(paged).query))
        yield _Page(paged, template, context)
        number, last = number + 1, context["page"].paginator.num_pages


def _write(folder: Path, pages: Callable[[], Iterable[_Page]]) -> set[str]:
    """Gives the assets that the pages use."""
    assets: set[str] = set()
    for page in pages():
        html = _LINK.sub(_relinker(page.address, assets), _rendered(page))
        (folder / str(_file_of(page.address))).write_text(html, encoding="utf-8")
    return assets


def _rendered(page: _Page) -> str:
    request = HttpRequest()
    request.path, _, query = page.address.partition("?")
    request.GET = QueryDict(query)
    context = RequestContext(request)
    # A context refers to itself. Taking the page out again frees it without a garbage collection.
    with context.push(page.context, static_site=True):
        return Engine.get_default().get_template(page.template).render(context)


def _relinker(base: str, assets: set[str]) -> Callable[[re.Match[str]], str]:
    """Points each link at its file, notes the assets used, and drops links that need a server."""

    def relink(link: re.Match[str]) -> str:
        address = urljoin(base, unescape(link[2]))
        if address.startswith(settings.STATIC_URL):
            assets.add(name := address.removeprefix(settings.STATIC_URL))
            return f' {link[1]}="static/{name}"'
        if not (file := _file_of(address)):
            return ""
        return f' {link[1]}="{escape(urlsplit(address)._replace(path=file).geturl())}"'

    return relink


def _file_of(address: str) -> str | None:
    parts = urlsplit(address)
    view, pk = _view_at(parts.path)
    query = dict(parse_qsl(parts.query))
    number = query.pop("page", query.pop("part", "1"))
    suffix = ".html" if number == "1" else f"-{number}.html"
    if view in ("document", "object"):
        return f"{view}-{pk}{suffix}"
    if view in ("collections", "collection") and query.keys() <= {"list"}:
        return f"list-{query['list']}{suffix}" if query else f"index{suffix}"
    return "summary.html" if view == "summary" and not query else None


@cache
def _view_at(path: str) -> tuple[str | None, int | None]:
    match = resolve(path)
    return match.url_name, match.kwargs.get("pk")
