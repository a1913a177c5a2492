"""Why a term ranked high, found by asking the model what it would have said otherwise.

Each kind of evidence in turn is made that of the document's average term. The kinds whose loss
lowers the score most are the reasons, and each is put in words with the facts behind it.
"""

import numpy as np

from extraction.analysis import Analysis
from extraction.arrays import Floats, Indices, ranges
from extraction.learning.description import FEATURE_EVIDENCE
from extraction.learning.features.parts import Evidence
from extraction.learning.layout import Place
from extraction.learning.memory import RECALL_SIZE
from extraction.learning.network import MOST_MENTIONS, POOLS
from extraction.learning.ranking import Ranking
from extraction.text.tags import SENTENCE_ENDS
from extraction.wikipedia import shipped_index

_MOST_REASONS = 3
_LEAST_EFFECT = 0.25  # in log odds
_QUOTED_TOKENS = 5
_EARLY_SHARE = 0.15


def reasons(analysis: Analysis, ranking: Ranking, chosen: Indices) -> list[tuple[str, ...]]:
    wording = _Wording(analysis, ranking)
    effects = _effects(ranking, chosen)
    found = []
    for place, term in enumerate(chosen.tolist()):
        weighed = [
            (effect[place], wording.of(kind, term))
            for kind, effect in effects.items()
            if effect[place] >= _LEAST_EFFECT
        ]
        weighed.append((ranking.description.lift[term], "The author set it in bold."))
        weighed.append(
            (wording.adapted_memory(term), "This collection’s own subjects are like it.")
        )
        weighed.sort(reverse=True)
        sentences = [text for effect, text in weighed if text and effect >= _LEAST_EFFECT]
        chance = ranking.probabilities[term]
        percent = f"{chance:.0%}" if chance >= 0.01 else "under 1%"
        opening = f"The model puts its chance of being a subject at {percent}."
        found.append((opening, *sentences[:_MOST_REASONS], *wording.synonyms(term)))
    return found


def _effects(ranking: Ranking, chosen: Indices) -> dict[Evidence, Floats]:
    """For each kind of evidence, the log odds that it adds to each chosen term."""
    signals, average = ranking.signals[chosen], ranking.signals.mean(axis=0)
    named = [*FEATURE_EVIDENCE[ranking.description.length], *[Evidence.MEMORY] * RECALL_SIZE]
    kinds = np.full(len(average), Evidence.CUES)
    kinds[: len(named)] = named
    actual = ranking.rescored(chosen, signals)
    return {
        kind: actual - ranking.rescored(chosen, np.where(kinds == kind, average, signals))
        for kind in Evidence
    }


class _Wording:
    def __init__(self, analysis: Analysis, ranking: Ranking) -> None:
        self._analysis, self._ranking = analysis, ranking
        self._tokens, self._terms = analysis.tokens, ranking.terms
        self._places = ranking.description.study.layout.places

    def of(self, kind: Evidence, term: int) -> str:
        """A sentence, or nothing where the facts behind the effect cannot be put simply."""
        count = self._terms.counts[term]
        match kind:
            case Evidence.FREQUENCY if count > 1:
                return f"It occurs {count:,} times."
            case Evidence.POSITION if self._terms.starts[term] < _EARLY_SHARE * len(self._tokens):
                return "It appears early."
            case Evidence.HEADINGS:
                return self._headings(term)
            case Evidence.FORM:
                return "It has the form of a complete term."
            case Evidence.CENTRALITY if count > 1:
                return "Its words are central to the text."
            case Evidence.RARITY:
                return "Its words are specialised."
            case Evidence.WIKIPEDIA:
                return self._wikipedia(term)
            case Evidence.COLLECTION:
                return self._collection(term)
            case Evidence.MEMORY if self._is_remembered(term):
                return "Phrases like it were often subjects in the training texts."
            case Evidence.CUES:
                return self._best_use(term)
        return ""

    def adapted_memory(self, term: int) -> float:
        if not (adaptation := self._ranking.adaptation):
            return 0
        recalled = adaptation.memory.recall(self._ranking.description.memory_keys[:, [term]])[0]
        weights = adaptation.corrections[self._ranking.description.length].weights
        return float(recalled @ weights[:RECALL_SIZE]) if recalled[::2].any() else 0

    def synonyms(self, term: int) -> list[str]:
        acronyms, expansions = self._ranking.description.study.acronyms
        long, short = expansions[acronyms == term][:1], acronyms[expansions == term][:1]
        return [f"It stands for “{text}”." for text in self._terms.spell(long)] + [
            f"The text shortens it to “{text}”." for text in self._terms.spell(short)
        ]

    def _is_remembered(self, term: int) -> bool:
        """Being unknown also beats the average term, which is remembered as no subject."""
        first = len(FEATURE_EVIDENCE[self._ranking.description.length])
        over_expected = self._ranking.signals[term, first + 1 : first + RECALL_SIZE : 2]
        return bool((over_expected > 0).any())

    def _mentions(self, term: int) -> Indices:
        return ranges(self._terms.first_mentions[[term]], self._terms.counts[[term]])

    def _headings(self, term: int) -> str:
        highest = self._places[self._terms.mention_starts[self._mentions(term)]].min()
        return {Place.TITLE: "It is in a title.", Place.HEADING: "It is in a heading."}.get(
            highest, ""
        )

    def _wikipedia(self, term: int) -> str:
        known = shipped_index().phrase_counts(self._terms.keys[[term]])
        if not known.links[0]:
            return ""
        links, uses = known.links[0], known.articles[0]
        if uses == 1:
            return "It is a link in the one sampled Wikipedia article that uses it."
        return f"It is a link in {links:,} of the {uses:,} sampled Wikipedia articles that use it."

    def _collection(self, term: int) -> str:
        frequencies, terms = self._analysis.context.frequencies, self._terms
        assert frequencies is not None
        mentions, objects, _ = frequencies.use_of(terms.keys, terms.counts)
        if objects[term] == 1:
            return "The collection’s other objects hardly use it."
        if 2 * terms.counts[term] > mentions[term]:
            return "The collection uses it here more than anywhere else."
        return (
            "It is not common in the collection."
            if 4 * objects[term] <= frequencies.sampled_objects
            else ""
        )

    def _best_use(self, term: int) -> str:
        """Quotes the mention that would earn the term most if it were the only one."""
        ranking, mentions = self._ranking, self._mentions(term)[:MOST_MENTIONS]
        starts, stops = self._terms.mention_starts[mentions], self._terms.mention_stops[mentions]
        layout = ranking.description.study.layout
        has_context = layout.paragraph_lengths[layout.paragraphs[starts]] > stops - starts + 2
        mentions = mentions[has_context & (self._places[starts] > Place.HEADING)]
        if not len(mentions):
            return ""
        alone = np.tile(
            ranking.ranker.network.read(ranking.description.inputs.cues[:, mentions]), POOLS
        )
        copies = np.full(len(mentions), term)
        signals = ranking.signals[copies]
        signals[:, -alone.shape[1] :] = alone
        best = mentions[ranking.rescored(copies, signals).argmax()]
        quoted = self._quoted(self._terms.mention_starts[best], self._terms.mention_stops[best])
        return f"It is used like a key term: “{quoted}”"

    def _quoted(self, start: int, stop: int) -> str:
        tokens = self._tokens
        first, after = tokens.sentences.searchsorted(tokens.sentences[start] + np.arange(2))
        after -= SENTENCE_ENDS[tokens.tags[after - 1]]
        low, high = max(first, start - _QUOTED_TOKENS), min(after, stop + _QUOTED_TOKENS)
        if low > first:  # not "…, to help"
            low += tokens.is_word[low : start + 1].argmax()
        text = tokens.spell(np.array([low]), np.array([high]))[0]
        return "…" * int(low > first) + text + ("…" if high < after else ".")
