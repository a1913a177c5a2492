"""A trained model, and its form as text."""

import json
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, Self

import numpy as np

from extraction.arrays import Keys
from extraction.learning.memory import Memory
from extraction.learning.network import Inputs, Matrix, Network

BUILT_IN = Path(__file__).resolve().parents[1] / "data" / "learned.json"

_DECIMALS = 4


@dataclass(frozen=True, eq=False)
class Model:
    network: Network
    memory: Memory

    def log_odds(self, inputs: Inputs, memory_keys: Keys) -> Matrix:
        return self.network.log_odds(with_recall(inputs, self.memory.recall(memory_keys)))

    def to_text(self, **notes: object) -> str:
        """JSON with a line for each part. `notes` are for people, and are not read back."""
        parts: dict[str, Any] = notes | {
            name: weights.astype(float).round(_DECIMALS).tolist()
            for name, weights in self.network._asdict().items()
        }
        parts["memory_keys"] = self.memory.keys.tolist()
        parts["memory_effects"] = self.memory.effects.astype(float).round(_DECIMALS).tolist()
        lines = (
            f'"{name}": {json.dumps(part, separators=(",", ":"))}' for name, part in parts.items()
        )
        return "{\n" + ",\n".join(lines) + "\n}\n"

    @classmethod
    def from_text(cls, text: str) -> Self:
        parts = json.loads(text)
        return cls(
            Network(*(np.array(parts[name], np.float32) for name in Network._fields)),
            Memory(
                np.array(parts["memory_keys"], np.uint64),
                np.array(parts["memory_effects"], np.float32),
            ),
        )


def with_recall(inputs: Inputs, recalled: Matrix) -> Inputs:
    return replace(inputs, features=np.concatenate((inputs.features, recalled), axis=1))


@cache
def built_in_model() -> Model:
    return Model.from_text(BUILT_IN.read_text(encoding="utf-8"))
