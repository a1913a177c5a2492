"""The rules that compare objects. Each sees every object once and keeps a few bytes of it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from extraction.anomalies.findings import (
    FLASH_CARD,
    PASTED_SUBJECTS,
    VARIANT_SUBJECTS,
    Finding,
    Remark,
)
from extraction.anomalies.profiles import AuditedObject
from extraction.anomalies.sketches import near_duplicates
from extraction.anomalies.wording import skeleton
from extraction.plurals import counted
from extraction.text.matching import phrase_keys


class FlashCards:
    """Pages with the same or nearly the same text, but different gold."""

    class Card(NamedTuple):
        id: int
        gold: int
        object_id: int

    def __init__(self) -> None:
        self._sketches = bytearray()
        self._cards: list[FlashCards.Card] = []
        self._page_counts: dict[int, int] = {}

    def add(self, item: AuditedObject) -> None:
        self._page_counts[item.id] = len(item.pages)
        for page in item.pages:
            own = page.own_subjects
            keys = item.keys if own is None else phrase_keys([subject.text for subject in own])
            if keys and page.profile.sketch:
                self._sketches += page.profile.sketch
                self._cards.append(self.Card(page.id, _digest(keys), item.id))

    def findings(self) -> Iterator[Finding]:
        for cluster in near_duplicates(self._sketches):
            cards = [self._cards[position] for position in cluster]
            golds = {card.gold for card in cards}
            if len(golds) == 1:
                continue
            pages = {card.id: "" for card in cards}
            taken = Counter(card.object_id for card in cards)
            whole = [item for item, count in taken.items() if count == self._page_counts[item]]
            evidence = (
                f"{counted(len(cards), 'page')} say the same or nearly the same, but are scored "
                f"against {len(golds):,} different sets of subjects."
            )
            yield Finding(FLASH_CARD, evidence, pages, frozenset([*pages, *whole]))


class PastedSubjects:
    """One set of subjects on objects that are about different things, and that it fits badly."""

    class Holder(NamedTuple):
        id: int
        subjects: int
        present: int
        topic: Sequence[int]
        sharing_gold: tuple[int, ...]

    def __init__(self) -> None:
        self._holders: dict[int, list[PastedSubjects.Holder]] = defaultdict(list)

    def add(self, item: AuditedObject) -> None:
        subjects = {subject.text for subject in item.subjects}
        # One subject alone is a broad heading, which many objects may share.
        if len(set(item.keys)) > 1 and item.profile.topic:
            present = len(subjects.difference(item.profile.absent))
            self._holders[_digest(item.keys)].append(
                self.Holder(
                    item.id, len(subjects), present, item.profile.topic, tuple(item.sharing_gold)
                )
            )

    def findings(self) -> Iterator[Finding]:
        for holders in self._holders.values():
            best = max(holders, key=lambda holder: holder.present)
            misfits = [holder for holder in holders if 2 * holder.present <= holder.subjects]
            if all(_on_one_topic(holder.topic, best.topic) for holder in misfits):
                continue
            seen = {
                holder.id: f"{holder.present} of {holder.subjects} subjects in its text"
                for holder in holders
            }
            evidence = (
                f"{counted(len(holders), 'object')} about different things have the very same "
                f"subjects. In {len(misfits):,} of them, the text names at most half."
            )
            excludes = frozenset(id for holder in misfits for id in holder.sharing_gold)
            yield Finding(PASTED_SUBJECTS, evidence, seen, excludes)


class VariantSpellings:
    """Subjects that a reader takes for one, but the matcher and a catalogue's search do not."""

    def __init__(self) -> None:
        self._spellings: dict[int, str] = {}
        self._holders: dict[int, list[int]] = defaultdict(list)

    def add(self, item: AuditedObject) -> None:
        for key, subject in dict(zip(item.keys, item.subjects, strict=True)).items():
            if not subject.stemmed:
                self._spellings.setdefault(key, subject.text)
                self._holders[key].append(item.id)

    def findings(self) -> Iterator[Finding]:
        alike = defaultdict(list)
        for key, spelling in self._spellings.items():
            alike[skeleton(spelling)].append(key)
        for shape, keys in alike.items():
            if shape and len(keys) > 1:
                yield self._finding(sorted(keys, key=lambda key: -len(self._holders[key])))

    def _finding(self, keys: list[int]) -> Finding:
        remarks = tuple(
            Remark(self._spellings[key], f"on {counted(len(self._holders[key]), 'object')}")
            for key in keys
        )
        seen = {id: f"“{self._spellings[key]}”" for key in keys for id in self._holders[key]}
        evidence = "These differ only in accents, spaces, punctuation or national spelling."
        return Finding(VARIANT_SUBJECTS, evidence, seen, frozenset(seen), remarks)


def _digest(keys: Sequence[int]) -> int:
    """Equal for two lists of subjects that differ only in order and repeats."""
    return sum(set(keys))


def _on_one_topic(nouns: Sequence[int], others: Sequence[int]) -> bool:
    return 2 * len(set(nouns).intersection(others)) > max(len(nouns), len(others))
