"""One document under study: its tokens and everything else that methods can share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from extraction.document import Document
from extraction.frequencies import CollectionFrequencies
from extraction.keywords import Keyword
from extraction.lazy import lazy
from extraction.text.candidates import Candidates, noun_phrases
from extraction.text.language import is_english
from extraction.text.matching import phrase_keys
from extraction.text.tokens import Tokens, tokenise
from extraction.text.vocabulary import Vocabulary, vocabulary

T = TypeVar("T")

_MORE_THAN_ANY_LIST = 10**9  # and still a machine integer


@dataclass(frozen=True)
class Context:
    """What a method may know besides the document. It never holds subjects."""

    frequencies: CollectionFrequencies | None = None
    """None for a document with no collection around it."""
    model: str | None = None
    """The text of a collection's own `learned` model; None for the built-in one."""
    blocked: tuple[str, ...] = ()
    """Phrases that no method may return."""
    explain: bool = False
    """Whether to spend time on each keyword's reasons."""


_NO_CONTEXT = Context()


@dataclass(frozen=True)
class Method:
    id: str
    label: str
    summary: str
    """One sentence for a reader who has not met the method."""
    run: Callable[["Analysis", int | None], list[Keyword]]
    """Its best `top` keywords, best first; for None, its own natural number."""
    version: int = 1
    """Raised whenever the same input gives other keywords, so that stored results are redone."""
    by_default: bool = False
    stores_natural_count: bool = False
    """In a collection it keeps its natural number of keywords, not the collection's number."""
    uses_collection: bool = False
    """Its results change with `Context.frequencies`."""
    uses_model: bool = False
    """Its results change with `Context.model`."""


class Analysis:
    def __init__(self, document: Document, context: Context | None = None) -> None:
        self.document = document
        self.context = context or _NO_CONTEXT
        self.met_block = False
        """Whether a blocked phrase has been taken out of any list."""
        self._shared: dict[Callable[[Analysis], Any], Any] = {}
        self._keywords: dict[tuple[str, int | None], list[Keyword]] = {}

    @lazy
    def tokens(self) -> Tokens:
        return tokenise(self.document.prose)

    @lazy
    def is_english(self) -> bool:
        return is_english(self.tokens, self.document.declared_language)

    @lazy
    def vocabulary(self) -> Vocabulary:
        return vocabulary(self.tokens)

    @lazy
    def noun_phrases(self) -> Candidates:
        return noun_phrases(self.tokens)

    def shared(self, step: Callable[["Analysis"], T]) -> T:
        """`step(self)`, computed once however many methods ask for it."""
        if step not in self._shared:
            self._shared[step] = step(self)
        return self._shared[step]

    def forget_shared(self) -> None:
        """Free the methods' working, which for a long document is most of its memory."""
        self._shared.clear()

    def keywords(self, method: Method, top: int | None = None) -> list[Keyword]:
        """A method's keywords, without blocked phrases. Other languages get none."""
        if not self.tokens.word_count or not self.is_english:
            return []
        top = top and min(top, _MORE_THAN_ANY_LIST)
        if (method.id, top) not in self._keywords:
            self._keywords[method.id, top] = self._run_past_blocked(method, top)
        return self._keywords[method.id, top]

    def _run_past_blocked(self, method: Method, top: int | None) -> list[Keyword]:
        """Ask for one more keyword for each blocked one, until `top` remain or none is left."""
        asked = top
        while True:
            keywords = method.run(self, asked)
            allowed = self._without_blocked(keywords)
            self.met_block |= len(allowed) < len(keywords)
            if top is None or asked is None or len(allowed) >= top or len(keywords) < asked:
                return allowed[:top]
            asked += top - len(allowed)

    def _without_blocked(self, keywords: list[Keyword]) -> list[Keyword]:
        if not self.context.blocked:
            return keywords
        blocked = set(phrase_keys(self.context.blocked))
        keys = phrase_keys([keyword.text for keyword in keywords])
        return [keyword for keyword, key in zip(keywords, keys, strict=True) if key not in blocked]
