"""What every method returns."""

from collections.abc import Callable
from dataclasses import dataclass, field

from extraction.document import Span


# Not frozen, which would make each five times as slow to create.
@dataclass(slots=True, unsafe_hash=True)
class Keyword:
    text: str
    """As the document spells it; the title of a concept that the document never names."""
    score: float
    """Higher is better. Comparable within one method's list only."""
    article: str | None = None
    """The title of its Wikipedia article, where the method links one."""
    reasons: tuple[str, ...] = ()
    """Why it was chosen, in short sentences. Filled when `Context.explain` is set."""
    locate: Callable[[str], tuple[Span, ...]] | None = field(
        default=None, compare=False, repr=False
    )
    """Methods leave this to `extract`."""

    @property
    def spans(self) -> tuple[Span, ...]:
        """The start and end of every occurrence."""
        return self.locate(self.text) if self.locate else ()
