"""The built-in model, and a collection's correction to it."""

import zlib
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from extraction.arrays import Floats, Indices, Keys, best_first
from extraction.learning import storage
from extraction.learning.description import Description
from extraction.learning.memory import Memory
from extraction.learning.network import Matrix, Network

BUILT_IN = Path(__file__).resolve().parents[1] / "data" / "learned.json"

_SHORTLIST = 600


class Model(NamedTuple):
    network: Network
    memory: Memory

    def signals(self, description: Description) -> Matrix:
        recalled = self.memory.recall(description.memory_keys)
        return self.network.signals(description.inputs.with_features(recalled))

    def to_text(self, **notes: str) -> str:
        return storage.to_text(self.network._asdict(), self.memory, **notes)

    @classmethod
    def from_text(cls, text: str) -> Self:
        arrays, memory = storage.from_text(text)
        return cls(Network(**arrays), memory)


class Adaptation(NamedTuple):
    """Log odds to add to the model's best terms: linear in all that it saw, and in a new memory."""

    weights: Matrix
    memory: Memory

    def correction(self, traits: Matrix, memory_keys: Keys) -> Matrix:
        return np.hstack((traits, self.memory.recall(memory_keys))) @ self.weights

    def to_text(self) -> str:
        return storage.to_text({"weights": self.weights}, self.memory)


def shortlist(log_odds: Floats) -> Indices:
    """The terms that an adaptation learns from and applies to. The rest have no chance."""
    return best_first(log_odds)[:_SHORTLIST]


def traits(network: Network, signals: Matrix, lift: Floats) -> Matrix:
    """What an adaptation knows of each term, besides its own memory. The first is a constant."""
    columns = [np.ones(len(signals)), network.log_odds(signals), lift]
    return np.column_stack([*columns, signals, network.hidden(signals)]).astype(np.float32)


@cache
def built_in_model() -> Model:
    return Model.from_text(BUILT_IN.read_text(encoding="utf-8"))


@cache
def built_in_version() -> int:
    """Follows the weights, so that stored results and adaptations know when they are stale."""
    return zlib.crc32(BUILT_IN.read_bytes().replace(b"\r", b""))


@lru_cache(maxsize=32)
def read_adaptation(text: str) -> Adaptation:
    arrays, memory = storage.from_text(text)
    return Adaptation(arrays["weights"], memory)
