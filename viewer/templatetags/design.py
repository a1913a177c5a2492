"""The filters that give methods and figures one look on every page."""

from collections.abc import Iterable
from urllib.parse import quote
from zlib import crc32

from django import template
from django.core.paginator import Page

from extraction.methods import METHODS

register = template.Library()

# As many as static/css/tokens.css defines.
_HUES, _STROKES = 12, 8


def _looks() -> tuple[dict[str, tuple[int, int]], list[tuple[int, int]]]:
    """A hue and a stroke for each built-in method, and the pairs left for outside systems."""
    usual = [method.id for method in METHODS.values() if method.by_default]
    others = [method.id for method in METHODS.values() if not method.by_default]
    hues = range(len(usual), _HUES)
    spare = [(hue, (hue + turn) % _STROKES) for turn in range(_STROKES) for hue in hues]
    looks = {method_id: (number, number % _STROKES) for number, method_id in enumerate(usual)}
    return looks | dict(zip(others, spare, strict=False)), spare[len(others) :]


_BUILT_IN_LOOKS, _SPARE_LOOKS = _looks()


@register.filter
def lane(method_id: str) -> str:
    """The classes that set a method's `--lane` colour, `--stroke` image and SVG `--dasharray`."""
    spare = _SPARE_LOOKS[crc32(method_id.encode()) % len(_SPARE_LOOKS)]
    hue, stroke = _BUILT_IN_LOOKS.get(method_id, spare)
    return f"hue-{hue} stroke-{stroke}"


@register.filter
def method_label(method_id: str) -> str:
    """An outside system is called by its id."""
    return METHODS[method_id].label if method_id in METHODS else method_id


@register.filter
def number(count: int) -> str:
    return f"{count:,}"


@register.filter
def percent(ratio: float | None) -> str:
    """0.362 as "36.2", and an undefined ratio as "n/a"."""
    return "n/a" if ratio is None else f"{100 * ratio:.1f}"


@register.filter
def wikipedia_url(article: str) -> str:
    return f"https://en.wikipedia.org/wiki/{quote(article.replace(' ', '_'))}"


@register.filter
def nearby_pages(page: Page) -> Iterable[int | str]:
    return page.paginator.get_elided_page_range(page.number, on_each_side=1, on_ends=1)
