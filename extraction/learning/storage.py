"""Models as text: JSON with one named array a line, and never a pickle."""

import json
from collections.abc import Mapping

import numpy as np

from extraction.learning.memory import Memory

_DECIMALS = 4


def to_text(arrays: Mapping[str, np.ndarray], memory: Memory, **notes: str) -> str:
    """`notes` are for people, and are not read back."""
    rounded = {
        name: array.astype(float).round(_DECIMALS).tolist()
        for name, array in {**arrays, "memory_values": memory.values.T}.items()
    }
    parts = {**notes, **rounded, "memory_key_gaps": np.diff(memory.keys).tolist()}
    lines = (f'"{name}": {json.dumps(parts[name], separators=(",", ":"))}' for name in parts)
    return "{\n" + ",\n".join(lines) + "\n}\n"


def from_text(text: str) -> tuple[dict[str, np.ndarray], Memory]:
    parts = json.loads(text)
    keys = np.array([0, *parts.pop("memory_key_gaps")], np.uint64).cumsum()
    arrays = {
        name: np.array(part, np.float32) for name, part in parts.items() if isinstance(part, list)
    }
    return arrays, Memory(keys, arrays.pop("memory_values").T.copy())
