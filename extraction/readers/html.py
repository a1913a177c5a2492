"""HTML as found, read into typed blocks."""

import codecs
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import cast

import turbohtml
from turbohtml import Element, Node, Text

from extraction.document import Block, BlockKind, Document
from extraction.errors import UnreadableError
from extraction.readers import blocks, omissions
from extraction.readers.blocks import Run, one_line
from extraction.readers.limits import PAGE_NESTING, PAGE_SIZE, PAGE_TAGS
from extraction.readers.preformatted import with_prose_freed

_HEADINGS = {f"h{rank}": rank for rank in range(1, 7)}
_STYLES = {
    **dict.fromkeys(("b", "strong", "dfn"), blocks.STRONG),
    **dict.fromkeys(("i", "em", "cite"), blocks.ITALIC),
    "code": blocks.MONOSPACE,
}
_CODE = frozenset(("pre", "xmp", "listing"))
_LISTS = frozenset(("ul", "ol", "dir", "menu"))
_GAPS = frozenset(("img", "input", "button", "math", "object", "embed"))
_BREAKS = frozenset(
    """address article aside blockquote br caption center dd details dialog div dl dt fieldset
    figcaption figure footer form header hgroup hr legend li main nav p section summary table td th
    tr""".split()
).union(_HEADINGS, _LISTS, _CODE)
_LONGEST_DATA_CELL = 1500
_TAGS_BETWEEN_CHECKS = 30_000
_SHORTEST_SLIDES = 300  # characters

# XHTML may write <title/> or <script/>, which an HTML parser would leave open to the end.
_SELF_CLOSED = re.compile(rb"<(?!br\b)([a-z][a-z1-6]{0,9})((?:\s[^<>]*)?)/>")
# Browsers heed an XML declaration too. The encodings left out here are recognised without it.
_XML_ENCODING = re.compile(rb"""<\?xml[^>]*encoding=["'](?!utf|iso-8859-1\b)([\w-]+)""", re.I)
_CONTROL_BYTES = re.compile(rb"[\x00-\x08\x0e-\x1a]")


@dataclass(frozen=True, slots=True)
class HtmlPage:
    document: Document
    title: str
    meta: tuple[tuple[str, str, str], ...]
    """The name, scheme and content of each <meta>."""
    json_ld: tuple[str, ...]
    frames: tuple[str, ...]


def read_html(markup: bytes | str) -> Document:
    """A page's text, without its navigation, scripts and metadata."""
    return _document(_parse(markup))


def read_page(markup: bytes | str) -> HtmlPage:
    """A page's text, and what it says about itself."""
    tree = _parse(markup)
    title = tree.select_one("title:not(svg *)")
    title_text = one_line(title.text) if title else ""
    meta = tuple(
        (
            next(filter(None, map(tag.attr, ("name", "property", "http-equiv"))), "").strip(),
            tag.attr("scheme") or "",
            tag.attr("content") or "",
        )
        for tag in tree.iter_elements("meta")
    )
    json_ld = tuple(script.text for script in tree.select('script[type*="ld+json" i]'))
    frames = tuple(frame.attr("src") or "" for frame in tree.iter_elements("frame"))
    document = _document(tree)
    headings = (block.text for block in document.blocks if block.kind is BlockKind.HEADING)
    return HtmlPage(document, title_text or next(headings, ""), meta, json_ld, frames)


def decode_text(content: bytes) -> str:
    """A text file, decoded as a browser would: by its byte-order mark, UTF-8 or Windows-1252."""
    _require_text(content)
    encoding = turbohtml.parse(content.replace(b"<", b" "), positions=False).encoding
    return content.decode(encoding or "utf-8", "replace").removeprefix("\ufeff")


def _require_text(content: bytes) -> None:
    """Refuse a binary file, whatever its name says."""
    start = content[:2048]
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return
    if start.startswith(b"%PDF-") or len(_CONTROL_BYTES.findall(start)) > 2 + len(start) // 50:
        raise UnreadableError("holds binary data, not text")


def _parse(markup: bytes | str) -> turbohtml.Document:
    if isinstance(markup, str):
        content, encoding = markup.encode(errors="replace"), "utf-8"
    else:
        content, encoding = markup, None
        _require_text(content)
    PAGE_SIZE.check(len(content))
    PAGE_TAGS.check(content.count(b"<"))
    if b"www.w3.org/1999/xhtml" in content[:2048]:
        content = _SELF_CLOSED.sub(rb"<\1\2></\1>", content)
    _check_growth(content)
    parse = partial(turbohtml.parse, content, positions=False, allow_declarative_shadow_roots=False)
    if not encoding and (declared := _XML_ENCODING.match(content)):
        with suppress(LookupError):
            return parse(encoding=declared[1].decode())
    return parse(encoding=encoding)


def _check_growth(content: bytes) -> None:
    """Try ever longer starts of a long page, to refuse it before it gets out of hand.

    Past its depth of 512 the parser takes quadratic time, and it repeats unclosed tags.
    """
    if content.count(b"<") <= _TAGS_BETWEEN_CHECKS:
        return
    for tag in islice(re.finditer(b"<", content), _TAGS_BETWEEN_CHECKS, None, _TAGS_BETWEEN_CHECKS):
        node: Node = turbohtml.parse(content[: tag.start()], positions=False)
        PAGE_TAGS.check(int(cast(float, node.xpath("count(//*)"))))
        depth = 0
        while len(node):
            node, depth = node[-1], depth + 1
        PAGE_NESTING.check(depth)


def _document(tree: turbohtml.Document) -> Document:
    root = tree.root
    assert root is not None
    language = one_line(root.attr("lang") or root.attr("xml:lang") or "")[:35]
    body = tree.select_one("body")
    if body is None:
        return Document((), language)
    body.remove(omissions.NOT_TEXT)
    return Document(with_prose_freed(_lesson_in(body)), language)


def _lesson_in(body: Element) -> tuple[Block, ...]:
    """Hidden elements are left out, unless they are the lesson and a script would reveal them."""
    furniture, hidden = omissions.furniture_in(body), omissions.hidden_in(body)
    shown = _BlockReader(furniture | hidden).read(body)
    if slides := set(filter(omissions.is_slide, hidden)):
        whole = _BlockReader(furniture | (hidden - slides)).read(body)
        shown_length, length = (sum(len(block.text) for block in each) for each in (shown, whole))
        if whole and (not shown or length - shown_length > max(shown_length, _SHORTEST_SLIDES)):
            return whole
    return _BlockReader(furniture).read(body) if hidden and not shown else shown


def _is_layout(table: Element) -> bool:
    """Whether a table only positions things, so that its cells are ordinary paragraphs."""
    if table.attr("role") == "presentation" or table.select_one("table, h1, h2, pre"):
        return True
    if table.select_one("th"):
        return False
    cells = table.iter_elements("td")
    return not table.select_one("td + td") or any(len(c.text) > _LONGEST_DATA_CELL for c in cells)


class _BlockReader:
    def __init__(self, left_out: set[Element]) -> None:
        self._left_out = left_out
        self._blocks: list[Block] = []
        self._runs: list[Run] = []
        self._kind, self._level = BlockKind.PARAGRAPH, 0
        self._list_depth = 0
        self._column: int | None = None  # None outside a table of data

    def read(self, body: Element) -> tuple[Block, ...]:
        self._visit(body, 0)
        self._end_block()
        return tuple(self._blocks)

    def _visit(self, parent: Element, styles: int) -> None:
        # The parser nests at most 512 deep, so one frame for each level fits Python's stack.
        for node in parent:
            if type(node) is Text:
                if not (text := node.data).isspace() or self._runs:
                    self._runs.append((text, styles))
            elif type(node) is not Element or (self._left_out and node in self._left_out):
                continue
            elif (tag := node.tag) not in _BREAKS:
                if tag in _GAPS:
                    self._runs.append((" ", styles))
                self._visit(node, styles | _STYLES.get(tag, 0))
            elif tag in _CODE:
                self._end_block()
                self._add_code(node)
            elif self._stays_in_block(tag):
                is_heading = self._kind is BlockKind.HEADING
                line_break = (" ", styles if is_heading else blocks.LINE_BREAK)
                self._runs.append(line_break)
                self._visit(node, styles)
                self._runs.append(line_break)
            else:
                self._end_block()
                outer = self._kind, self._level, self._list_depth, self._column
                self._enter(node, tag)
                self._visit(node, styles)
                self._end_block()
                self._kind, self._level, self._list_depth, self._column = outer
                if tag in ("td", "th") and self._column is not None:
                    self._column += 1

    def _stays_in_block(self, tag: str) -> bool:
        """A cell is one block whatever it holds; other blocks hold lines but not structure."""
        if self._kind is BlockKind.HEADING:
            return tag == "br"
        if self._kind is BlockKind.LIST_ITEM:
            return tag in ("br", "p")
        return self._kind is BlockKind.TABLE_CELL

    def _enter(self, element: Element, tag: str) -> None:
        if tag in _HEADINGS:
            self._kind, self._level = BlockKind.HEADING, _HEADINGS[tag]
        elif tag in _LISTS:
            self._list_depth += 1
        elif tag == "li":
            self._kind, self._level = BlockKind.LIST_ITEM, max(self._list_depth, 1)
        elif tag in ("caption", "figcaption"):
            self._kind, self._level = BlockKind.CAPTION, 0
        elif tag == "table":
            self._column = None if _is_layout(element) else 0
        elif tag in ("td", "th") and self._column is not None:
            self._kind, self._level = BlockKind.TABLE_CELL, self._column
        elif tag == "p" and self._kind is BlockKind.HEADING and element.previous_sibling:
            self._kind, self._level = BlockKind.PARAGRAPH, 0  # the heading was left unclosed

    def _add_code(self, element: Element) -> None:
        for line_break in element.select("br"):
            line_break.replace_with(Text("\n"))
        if block := blocks.code_block(element.text):
            self._blocks.append(block)

    def _end_block(self) -> None:
        if self._runs:
            if block := blocks.text_block(self._runs, self._kind, self._level):
                self._blocks += blocks.credit_apart(block)
            self._runs = []
