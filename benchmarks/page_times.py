"""Times every page of the viewer and the API, inside `keymark shell`, and prints them as JSON."""

import json
import re
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver

from benchmarks.page_views import MIDDLE, VIEWS
from viewer.models import Collection, Document
from viewer.services.stored import content_of

_RUNS = 9


def main(names: Sequence[str] = ()) -> None:
    """Only the named pages, if any are named."""
    known = requests()
    figures = {name: _measure(known[name]) for name in names or known}
    print(json.dumps({name: figure for name, figure in figures.items() if figure}))


def requests() -> dict[str, Callable[[], Any]]:
    collection = Collection.objects.get()
    page = collection.documents.filter(kind=Document.Kind.PAGE)[collection.page_count // 2]
    keys = {
        "collections": collection.pk,
        "objects": page.learning_object_id,
        "documents": page.pk,
        "imports": collection.imports.earliest("pk").pk,
    }
    whole = page.learning_object.documents.get(kind=Document.Kind.OBJECT)
    client = Client(headers={"Host": "localhost"})
    addresses = {"pseudo-document": f"/documents/{whole.pk}/"}
    for name, route in _pages():
        address = addresses[name] = route.format(**keys)
        for label, query in VIEWS.get(name, {}).items():
            addresses[f"{name}, {label}"] = _with_middle_page(client, f"{address}?{query}")
    question = {"text": content_of(page).text[:6000], "method": "learned", "top": 10}
    return {name: partial(client.get, address) for name, address in addresses.items()} | {
        "API": partial(client.post, "/api/suggest", question, "application/json")
    }


def _pages() -> Iterator[tuple[str, str]]:
    """Every address that takes at most one row's key. Downloads are timed as commands."""
    for area in get_resolver().url_patterns:
        for pattern in area.url_patterns if isinstance(area, URLResolver) else ():
            route = re.sub(r"^(\w+)/<int:pk>", r"\1/{\1}", str(pattern.pattern))
            if "<" not in route and "." not in route:
                yield str(getattr(pattern, "name", route)), f"/{route}"


def _with_middle_page(client: Client, address: str) -> str:
    if MIDDLE not in address:
        return address
    last = max(map(int, re.findall(r"page=(\d+)", client.get(address).text)), default=1)
    return address.replace(MIDDLE, f"page={(last + 1) // 2}")


def _measure(request: Callable[[], Any]) -> tuple[float, int, int] | None:
    """The best time in milliseconds, queries and bytes; None for an address that is no page."""
    if request().status_code != 200:
        return None
    times = []
    for _ in range(_RUNS):
        with CaptureQueriesContext(connection) as queries:
            start = time.perf_counter()
            size = len(request().getvalue())
            times.append(1000 * (time.perf_counter() - start))
    return min(times), len(queries), size
