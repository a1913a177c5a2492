"""The subjects that a page states itself: DC.subject and keywords tags, and JSON-LD."""

import json
import re
from collections.abc import Iterator
from typing import Any

from extraction.readers.html import HtmlPage
from extraction.readers.objects import Subject
from extraction.readers.subjects import is_classification, merged, subjects_in

_DC_SUBJECT = re.compile(r"dc(terms)?[.:]subject(\.\w+)?", re.IGNORECASE)
_SCRIPT_WRAPPING = re.compile(r"(//|/\*)? ?(<!\[CDATA\[|]]>|<!--|-->) ?(\*/)?")


def page_subjects(page: HtmlPage, path: str) -> tuple[Subject, ...]:
    dublin_core: list[Subject] = []
    keywords: list[Subject] = []
    for name, scheme, content in page.meta:
        if name.lower() in ("keywords", "keyword"):
            keywords += subjects_in(content, path, "meta keywords", commas=True)
        elif _DC_SUBJECT.fullmatch(name) and not any(map(is_classification, (name, scheme))):
            dublin_core += subjects_in(content, path, f"meta {name}")
    linked = (_linked_keywords(node, path) for node in _nodes(page.json_ld))
    return merged([dublin_core, keywords, *linked])


def _nodes(scripts: tuple[str, ...]) -> Iterator[dict[str, Any]]:
    """What the JSON-LD describes at its top level; deeper nodes are other works."""
    for script in scripts:
        try:
            linked = json.loads(_SCRIPT_WRAPPING.sub("", script), strict=False)
        except (ValueError, RecursionError):
            continue
        for node in _as_list(linked):
            if isinstance(node, dict):
                described = [node, *_as_list(node.get("@graph")), node.get("mainEntity")]
                yield from (each for each in described if isinstance(each, dict))


def _linked_keywords(node: dict[str, Any], path: str) -> Iterator[Subject]:
    keywords = node.get("keywords") or node.get("schema:keywords")
    terms = _as_list(keywords)
    for term in terms:
        text = (term.get("name") or term.get("@value")) if isinstance(term, dict) else term
        if isinstance(text, str):
            is_whole_list = len(terms) == 1 and isinstance(term, str)
            yield from subjects_in(text, path, "JSON-LD keywords", commas=is_whole_list)


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
