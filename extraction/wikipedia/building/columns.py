"""The index's arrays while they are being made: one growing file each."""

from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO

import numpy as np

from extraction.wikipedia.storage import ARRAYS

_WIDTHS = {name: np.dtype(dtype).itemsize for name, dtype in ARRAYS.items()}


class Columns(ExitStack):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder
        self._files: dict[str, BinaryIO] = {
            name: self.enter_context((folder / name).open("wb")) for name in ARRAYS
        }
        self._totals: dict[str, int] = {}

    def extend(self, name: str, values: np.ndarray) -> None:
        self._files[name].write(values.astype(ARRAYS[name]).tobytes())

    def append(self, name: str, number: int) -> None:
        self._files[name].write(number.to_bytes(_WIDTHS[name], "little"))

    def append_list(self, bounds: str, length: int) -> None:
        """Note in `bounds`, which runs from 0, where one more list ends."""
        if bounds not in self._totals:
            self.append(bounds, 0)
        self._totals[bounds] = self._totals.get(bounds, 0) + length
        self.append(bounds, self._totals[bounds])

    def filled(self, name: str, size: int, value: int) -> np.ndarray:
        """A whole array at once, mapped so that it can be changed in any order."""
        values = np.memmap(self.folder / name, ARRAYS[name], "r+", shape=size)
        values[:] = value
        return values

    def path(self, name: str) -> Path:
        """The file of a finished array."""
        self._files[name].flush()
        return self.folder / name

    def read(self, name: str) -> np.ndarray:
        path = self.path(name)
        if not path.stat().st_size:
            return np.empty(0, ARRAYS[name])
        return np.memmap(path, ARRAYS[name], "r")
