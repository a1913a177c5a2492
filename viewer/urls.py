"""The viewer's addresses. Each area's module in `viewer.views` lists its own."""

from django.urls import include, path

_AREAS: list[str] = [
    "access",
    "imports",
    "uploads",
    "collections",
    "objects",
    "documents",
    "manage",
    "try_it",
    "api",
    "anomalies",
    "blocking",
    "review",
    "writeback",
    "training",
    "summary",
    "keyword_index",
    "exports",
    "systems",
]

urlpatterns = [path("", include(f"viewer.views.{area}")) for area in _AREAS]
