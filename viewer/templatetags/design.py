"""The filters that give methods and figures one look on every page."""

from collections.abc import Iterable
from urllib.parse import quote

from django import template
from django.core.paginator import Page

from extraction.anomalies.object_rules import FEWEST_WORDS
from extraction.methods import METHODS
from viewer.lanes import lane_classes

register = template.Library()
register.filter("lane", lane_classes)


@register.filter
def method_label(method_id: str) -> str:
    """An outside system is called by its id."""
    return METHODS[method_id].label if method_id in METHODS else method_id


@register.filter
def method_summary(method_id: str) -> str:
    return METHODS[method_id].summary if method_id in METHODS else "An outside system’s results."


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


@register.filter
def is_very_little(word_count: int | None) -> bool:
    return word_count is not None and word_count < FEWEST_WORDS
