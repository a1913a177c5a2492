"""An article's prose and the links in it, without templates, tables, files or references.

Everything else is thrown away, so a few scans do the work of a parse tree in a fraction of its
time. The tests compare the links with those that mwparserfromhell finds.
"""

import html
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self
from urllib.parse import unquote

# Every MediaWiki knows these prefixes, whether or not its dump lists them.
_STANDARD_PREFIXES = frozenset(
    """category file help image media mediawiki module portal project special talk template user
    wikipedia wp b c commons d doi m meta mw n q s simple species v voy w wikibooks wikidata
    wikinews wikiquote wikisource wikispecies wikiversity wikivoyage wikt wiktionary""".split()
)
_LANGUAGE_PREFIX = re.compile(r"[a-z]{2,3}(?:-[a-z]+)*")
_REDIRECT = re.compile(r"\s*#REDIRECT\s*:?\s*\[\[([^\[\]|]+)", re.IGNORECASE)

_HIDDEN_TAGS = (
    "ref|references|gallery|imagemap|timeline|math|chem|ce|score|graph|mapframe|hiero|nowiki|pre"
    "|source|syntaxhighlight|templatedata|includeonly|table"
)
_HIDDEN_OPENING = re.compile(rf"<!--|<({_HIDDEN_TAGS})(?:\s[^<>]*)?(?<!/)>", re.IGNORECASE)
_BRACES = re.compile(r"\{\{|\}\}")
_TABLE_EDGES = re.compile(r"\n[ :]*\{\||\n *\|\}")
_BRACKETS = re.compile(r"\[\[|\]\](?!\](?!\]))")  # A caption may end in an [external link].
_PREFIXED_LINK = re.compile(r"\[\[ *([^\[\]|:\n]{1,40}):")
_LINK = re.compile(r"\[\[([^\[\]|\n]{1,255})(?:\|([^\[\]]{0,500}))?\]\]([a-z]*)")
_EXTERNAL_LINK = re.compile(r"\[(?:https?:)?//[^\s\[\]]*+([^\[\]\n]*)\]")
_INLINE_MARKUP = re.compile(r"''+|</?[a-zA-Z][^<>\n]*>|__[A-Z]+__")
_LINE_BREAK = re.compile(r"<br\b[^<>]*>", re.IGNORECASE)
_LINE_MARKUP = re.compile(r"\n[\s*#:;=]*|==+")


@dataclass(frozen=True)
class Site:
    """How one wiki spells its titles."""

    prefixes: frozenset[str] = _STANDARD_PREFIXES
    is_case_sensitive: bool = False

    @classmethod
    def having(cls, namespaces: Iterable[str], is_case_sensitive: bool) -> Self:
        return cls(_STANDARD_PREFIXES | {name.lower() for name in namespaces}, is_case_sensitive)

    def is_elsewhere(self, prefix: str) -> bool:
        """Whether `prefix:` leads to another namespace, language or project."""
        prefix = prefix.replace("_", " ").strip()
        return prefix.lower() in self.prefixes or bool(_LANGUAGE_PREFIX.fullmatch(prefix))

    def article(self, target: str) -> str:
        """The title of the article that a link leads to; empty if it leads to none."""
        title = unquote(html.unescape(target)).partition("#")[0].replace("_", " ")
        title = " ".join(title.split()).lstrip(": ")
        prefix, colon, _ = title.partition(":")
        if "|" in title or (colon and self.is_elsewhere(prefix)):
            return ""
        capital = title[:1].upper()
        return title if self.is_case_sensitive or len(capital) > 1 else capital + title[1:]

    def redirect(self, wikitext: str) -> str | None:
        match = _REDIRECT.match(wikitext)
        return match[1] if match else None


class Link(NamedTuple):
    anchor: str
    target: str


class Article(NamedTuple):
    text: str
    links: list[Link]


def read_article(wikitext: str, site: Site) -> Article:
    text = _without_nested(_without_hidden(wikitext), _BRACES, "{{")
    text = _without_nested("\n" + text, _TABLE_EDGES, "{|")
    text = _EXTERNAL_LINK.sub(r"\1", _without_files(text, site))
    text = _INLINE_MARKUP.sub("", _LINE_BREAK.sub(" ", text))
    links = []

    def shown(link: re.Match[str]) -> str:
        anchor = (link[2] or link[1].lstrip(":")) + link[3]
        if target := site.article(link[1]):
            links.append(Link(" ".join(html.unescape(anchor).split()), target))
        return anchor

    text = _LINE_MARKUP.sub(" \n\n ", _LINK.sub(shown, text))
    return Article(html.unescape(text), links)


def _without_hidden(text: str) -> str:
    """Drop comments, and the elements whose content is not prose."""
    kept, position = [], 0
    never_closed = set()
    while opening := _HIDDEN_OPENING.search(text, position):
        kept.append(text[position : opening.start()])
        position = opening.end()
        ending = rf"</{opening[1].lower()}\s*>" if opening[1] else r"-->|\Z"
        if ending not in never_closed:
            if closing := re.compile(ending, re.IGNORECASE).search(text, position):
                position = closing.end()
            else:
                never_closed.add(ending)
    return "".join(kept) + text[position:]


def _pairs(text: str, edges: re.Pattern[str], opener: str) -> list[tuple[int, int]]:
    """The spans of balanced pairs, in order. As in MediaWiki, an unmatched edge is plain text."""
    spans, open_at = [], []
    for edge in edges.finditer(text):
        if edge[0].endswith(opener):
            open_at.append(edge.start())
        elif open_at:
            spans.append((open_at.pop(), edge.end()))
    return sorted(spans)


def _without(text: str, spans: Iterable[tuple[int, int]]) -> str:
    kept, position = [], 0
    for start, end in spans:
        if start >= position:
            kept.append(text[position:start])
            position = end
    return "".join(kept) + text[position:]


def _without_nested(text: str, edges: re.Pattern[str], opener: str) -> str:
    return _without(text, _pairs(text, edges, opener)) if opener in text else text


def _without_files(text: str, site: Site) -> str:
    """Drop files with their captions, categories and links to other languages."""
    starts = {
        link.start()
        for link in _PREFIXED_LINK.finditer(text)
        if site.is_elsewhere(link[1]) and not link[1].lower().startswith("wikt")
    }
    if not starts:
        return text
    return _without(text, (span for span in _pairs(text, _BRACKETS, "[[") if span[0] in starts))
