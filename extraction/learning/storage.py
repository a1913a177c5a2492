"""Models as text: plain JSON, and never a pickle."""

import json
from collections.abc import Mapping
from typing import Any

import numpy as np

from extraction.learning.forest import Forest
from extraction.learning.memory import Memory
from extraction.learning.network import Matrix

_DECIMALS = 4

Packed = dict[str, Any]


def to_text(parts: Packed) -> str:
    """One line for each part."""
    lines = (f'"{name}": {json.dumps(parts[name], separators=(",", ":"))}' for name in parts)
    return "{\n" + ",\n".join(lines) + "\n}\n"


def pack_arrays(arrays: Mapping[Any, Matrix]) -> Packed:
    """Weights as whole numbers of ten-thousandths, which are shorter to write than decimals."""
    return {
        name: np.rint(array * 10**_DECIMALS).astype(int).tolist() for name, array in arrays.items()
    }


def unpack_arrays(packed: Packed) -> dict[str, Matrix]:
    return {name: np.array(part, np.float32) / 10**_DECIMALS for name, part in packed.items()}


def pack_forest(forest: Forest) -> Packed:
    return pack_arrays(forest._asdict()) | {"columns": forest.columns.tolist()}


def unpack_forest(packed: Packed) -> Forest:
    arrays = unpack_arrays(packed)
    return Forest(np.array(packed["columns"]), arrays["thresholds"], arrays["leaves"])


def pack_memory(memory: Memory) -> Packed:
    tenths = np.rint(memory.values.T * 10).astype(int)
    return {"key_gaps": np.diff(memory.keys).tolist(), "tenths": tenths.tolist()}


def unpack_memory(packed: Packed) -> Memory:
    keys = np.array([0, *packed["key_gaps"]], np.uint64).cumsum()
    return Memory(keys, np.array(packed["tenths"], np.float32).T.copy() / 10)
