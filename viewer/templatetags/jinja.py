"""Jinja for the reader's innermost loops, where Django's own engine is several times slower."""

from functools import cache
from typing import TYPE_CHECKING, Any

from django import template
from django.utils.safestring import SafeString, mark_safe

from viewer.templatetags import design

if TYPE_CHECKING:
    from jinja2 import Environment

register = template.Library()


@register.simple_tag
def include_jinja(name: str, **values: Any) -> SafeString:
    """Render a Jinja template, with auto-escaping. It sees only the values that it is given."""
    return mark_safe(_environment().get_template(name).render(values))


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined  # slow to import

    loader = FileSystemLoader(template.engines["django"].dirs)
    environment = Environment(
        loader=loader, autoescape=True, auto_reload=False, undefined=StrictUndefined
    )
    # Its own look-up falls back on items, which no template needs, at a tenth of a page's time.
    environment.getattr = getattr  # type: ignore[method-assign, assignment]
    environment.filters |= design.register.filters
    return environment
