"""The built-in model."""

import json
import zlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from extraction.arrays import Indices, best_first
from extraction.learning import storage
from extraction.learning.description import Description
from extraction.learning.forest import Forest
from extraction.learning.memory import Memory
from extraction.learning.network import Matrix, Network

BUILT_IN = Path(__file__).resolve().parents[1] / "data" / "learned.json"

SHORTLIST = 200
WIDE_SHORTLIST = 500
"""For a collection's own model: its cataloguers may favour terms that the sieve passes over."""
_WORDS_FOR_A_PLACE, _MOST_PLACES = 30, 2000


class Ranker(NamedTuple):
    """Its log odds are the sum of its parts'."""

    network: Network
    forest: Forest | None = None

    def log_odds(self, signals: Matrix) -> Matrix:
        log_odds = self.network.log_odds(signals)
        return log_odds + self.forest.log_odds(signals) if self.forest else log_odds


class Model(NamedTuple):
    memory: Memory
    short: Ranker
    sieve: Ranker
    """It picks a long text's shortlist from the quick look."""
    long: Ranker


def signals_of(description: Description, memory: Memory, ranker: Ranker) -> Matrix:
    recalled = memory.recall(description.memory_keys)
    return ranker.network.signals(description.inputs.with_features(recalled))


def shortlist(
    quick: Description, memory: Memory, sieve: Ranker, fewest: int = SHORTLIST
) -> Indices:
    """The terms of a long text that deserve a close look, ascending: the best, and the bold."""
    size = max(fewest, min(quick.study.tokens.word_count // _WORDS_FOR_A_PLACE, _MOST_PLACES))
    log_odds = sieve.log_odds(signals_of(quick, memory, sieve))
    return np.union1d(best_first(log_odds, size), quick.lift.nonzero()[0])


def model_text(model: Model, credits: str) -> str:
    parts: storage.Packed = {"credits": credits, "memory": storage.pack_memory(model.memory)}
    for name in Model._fields[1:]:
        network, forest = getattr(model, name)
        parts[f"{name} network"] = storage.pack_arrays(network._asdict())
        if forest:
            parts[f"{name} forest"] = storage.pack_forest(forest)
    return storage.to_text(parts)


def read_model(text: str) -> Model:
    parts = json.loads(text)

    def ranker(name: str) -> Ranker:
        network = Network(**storage.unpack_arrays(parts[f"{name} network"]))
        forest = parts.get(f"{name} forest")
        return Ranker(network, forest and storage.unpack_forest(forest))

    return Model(storage.unpack_memory(parts["memory"]), *map(ranker, Model._fields[1:]))


@cache
def built_in_model() -> Model:
    return read_model(BUILT_IN.read_text(encoding="utf-8"))


@cache
def built_in_version() -> int:
    """Follows the weights, so that stored results and adaptations know when they are stale."""
    return zlib.crc32(BUILT_IN.read_bytes().replace(b"\r", b""))
