"""What every method returns."""

from dataclasses import dataclass

from extraction.document import Span


@dataclass(frozen=True, slots=True)
class Keyword:
    text: str
    """As the document spells it; the title of a concept that the document never names."""
    score: float
    """Higher is better. Comparable within one method's list only."""
    article: str | None = None
    """The title of its Wikipedia article, where the method links one."""
    reasons: tuple[str, ...] = ()
    """Why it was chosen, in short sentences. Filled when `Context.explain` is set."""
    spans: tuple[Span, ...] = ()
    """Every occurrence. Methods leave this to `extract`, which asks the matcher."""
