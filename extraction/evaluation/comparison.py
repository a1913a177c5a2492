"""Ranked keywords against gold: which are right, how the rest are wrong, and the counts."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from extraction.arrays import Indices, Mask, look_up
from extraction.evaluation.gold import GoldLevel
from extraction.evaluation.lists import NEVER, Entries
from extraction.evaluation.metrics import Counts
from extraction.text.matching import occurrences


class Comparison:
    """The entries against the subjects that `counted` marks."""

    def __init__(self, gold: GoldLevel, entries: Entries, counted: Mask) -> None:
        self.gold, self.entries, self.counted = gold, entries, counted
        # The extra place answers for subject -1.
        self._is_counted_token = np.append(counted, False)[gold.owner_of_token()]
        self._gold_words = np.unique(gold.phrases.tokens.keys[self._is_counted_token])
        self._is_gold_word = look_up(self._gold_words, entries.words.keys)[1]

        keys = entries.phrases.keys
        matching = look_up(np.sort(gold.phrases.keys), keys)[1].nonzero()[0].tolist()
        self.subject = self._claim({p: gold.by_key.get(int(keys[p]), []) for p in matching})
        """For each entry, the subject that it found, or -1."""
        self.is_hit = self.subject >= 0

        right_from = entries.first_ranks(np.where(self.is_hit, entries.rank, NEVER))
        shares_from = np.full(len(entries.rank), NEVER)
        uses = right_from[entries.method[entries.user], entries.used]
        np.minimum.at(shares_from, entries.user, uses)
        self.over_from = np.where(self.is_hit, NEVER, np.maximum(shares_from, entries.rank))
        """The rank from which a list holds both this wrong entry and a right one with its word."""

        self.is_near = np.zeros(len(entries.rank), bool)
        """Wrong, but shares a word with some subject."""
        self.is_near[entries.user[self._is_gold_word[entries.used]]] = True
        self.is_near &= ~self.is_hit

    def counts(self) -> Indices:
        """By method, cut and field of `Counts`."""
        gold, entries = self.gold, self.entries

        def tally(chosen: Mask | slice, ranks: Indices = entries.rank) -> Indices:
            return entries.tally(entries.method[chosen], ranks[chosen])

        word_ranks = entries.first_ranks(entries.rank)
        in_text = look_up(gold.text_words, entries.words.keys)[1]
        true = entries.tally_rows(word_ranks[:, in_text & self._is_gold_word])
        false = entries.tally_rows(word_ranks[:, in_text & ~self._is_gold_word])
        gold_words = np.count_nonzero(look_up(gold.text_words, self._gold_words)[1])
        fields: dict[str, ArrayLike] = {
            "documents": 1,
            "keywords": tally(slice(None)),
            "subjects": np.count_nonzero(self.counted),
            "hits": tally(self.is_hit),
            "subjects_in_text": np.count_nonzero(self.counted & gold.in_text),
            "hits_in_text": tally(np.append(gold.in_text, False)[self.subject]),
            "subjects_within_keywords": tally(self._holds_a_subject()),
            "keywords_within_subjects": tally(self._is_within_a_subject()),
            "word_true_positives": true,
            "word_false_positives": false,
            "word_false_negatives": gold_words - true,
            "word_true_negatives": len(gold.text_words) - gold_words - false,
            "over_generation": tally(slice(None), self.over_from),
            "near_misses": tally(self.is_near) - tally(self.is_near, self.over_from),
        }
        counts = np.zeros((*true.shape, len(fields)), np.intp)
        if self.counted.any() and gold.tokens.word_count:
            for column, field in enumerate(Counts._fields):
                counts[..., column] = fields[field]
        return counts

    def _claim(self, subjects_by_phrase: Mapping[int, Sequence[int]]) -> Indices:
        """Down each list, an entry takes the first of its subjects that no earlier one took."""
        entries, counted = self.entries, self.counted.tolist()
        claimed = np.full(len(entries.rank), -1)
        claimants = self._entries_among(subjects_by_phrase).nonzero()[0]
        methods, phrases = entries.method[claimants].tolist(), entries.phrase[claimants].tolist()
        taken: set[tuple[int, int]] = set()
        for entry, method, phrase in zip(claimants.tolist(), methods, phrases, strict=True):
            for subject in subjects_by_phrase[phrase]:
                if counted[subject] and (method, subject) not in taken:
                    taken.add((method, subject))
                    claimed[entry] = subject
                    break
        return claimed

    def _holds_a_subject(self) -> Mask:
        subjects, starts, lasts = self.gold.occurrences_in(self.entries.phrases.tokens)
        holders = self.entries.phrases.stops.searchsorted(starts)
        longest_first = (starts - lasts).argsort(kind="stable")
        held: dict[int, list[int]] = {}
        for holder, subject in np.stack([holders, subjects], axis=1)[longest_first].tolist():
            held.setdefault(holder, []).append(subject)
        return self._claim(held) >= 0

    def _is_within_a_subject(self) -> Mask:
        phrases, starts = occurrences(self.gold.phrases.tokens, self.entries.phrases)
        return self._entries_among(phrases[self._is_counted_token[starts]].tolist())

    def _entries_among(self, phrases: Iterable[int]) -> Mask:
        is_among = np.zeros(len(self.entries.phrases.starts), bool)
        is_among[list(phrases)] = True
        return is_among[self.entries.phrase]
