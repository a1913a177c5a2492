"""The built-in model, and a collection's correction to it."""

import json
import zlib
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from extraction.arrays import Floats, Indices, Keys, best_first
from extraction.learning import storage
from extraction.learning.cues import neighbour_symbols
from extraction.learning.description import Description, Length
from extraction.learning.memory import Memory
from extraction.learning.network import Matrix, Network

BUILT_IN = Path(__file__).resolve().parents[1] / "data" / "learned.json"

_SHORTLIST = 400
_NEIGHBOUR_SCALE = np.float32(0.4)


class Ranker(NamedTuple):
    network: Network
    memory: Memory

    def signals(self, description: Description) -> Matrix:
        recalled = self.memory.recall(description.memory_keys)
        return self.network.signals(description.inputs.with_features(recalled))


Model = Mapping[Length, Ranker]


class Adaptation(NamedTuple):
    """Log odds to add to the model's best terms: linear in all that it saw, and in a new memory."""

    weights: Mapping[str, Matrix]
    """By `Length`. One that the collection had no example of is left as it is."""
    memory: Memory

    def correction(self, length: Length, traits: Matrix, memory_keys: Keys) -> Matrix:
        return np.hstack((traits, self.memory.recall(memory_keys))) @ self.weights[length]

    def to_text(self) -> str:
        weights, memory = storage.pack_arrays(self.weights), storage.pack_memory(self.memory)
        return storage.to_text({"weights": weights, "memory": memory})


def shortlist(log_odds: Floats) -> Indices:
    """The terms that an adaptation learns from and applies to. The rest have no chance."""
    return best_first(log_odds)[:_SHORTLIST]


def traits(description: Description, terms: Indices, network: Network, signals: Matrix) -> Matrix:
    """What an adaptation knows of some terms, besides its own memory. The first is a constant."""
    leading = [np.ones(len(terms)), network.log_odds(signals), description.lift[terms]]
    inputs = description.inputs.take(terms)
    # Each author has pet ways to bring in a term, which the network has averaged away.
    neighbours = neighbour_symbols(inputs.cues, inputs.counts) * _NEIGHBOUR_SCALE
    parts = (np.transpose(leading), neighbours, signals, network.hidden(signals))
    return np.hstack(parts, dtype=np.float32)


def model_text(model: Model, credits: str) -> str:
    parts: storage.Packed = {"credits": credits}
    for length, (network, memory) in model.items():
        parts[f"{length} network"] = storage.pack_arrays(network._asdict())
        parts[f"{length} memory"] = storage.pack_memory(memory)
    return storage.to_text(parts)


def read_model(text: str) -> Model:
    parts = json.loads(text)
    return {
        length: Ranker(
            Network(**storage.unpack_arrays(parts[f"{length} network"])),
            storage.unpack_memory(parts[f"{length} memory"]),
        )
        for length in Length
    }


@cache
def built_in_model() -> Model:
    return read_model(BUILT_IN.read_text(encoding="utf-8"))


@cache
def built_in_version() -> int:
    """Follows the weights, so that stored results and adaptations know when they are stale."""
    return zlib.crc32(BUILT_IN.read_bytes().replace(b"\r", b""))


@lru_cache(maxsize=32)
def read_adaptation(text: str) -> Adaptation:
    parts = json.loads(text)
    return Adaptation(
        storage.unpack_arrays(parts["weights"]), storage.unpack_memory(parts["memory"])
    )
