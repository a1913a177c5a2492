"""The index on disk: one file of arrays to map into memory, and its packed form for shipping."""

import json
import lzma
import mmap
import os
import zipfile
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

Header = dict[str, Any]
Arrays = Mapping[str, np.ndarray]

FORMAT = 1
LABEL_SEPARATOR = "|"  # No title can hold it.
# List `i` of a ragged array is `values[bounds[i]:bounds[i + 1]]`. See docs/wikipedia.md.
ARRAYS = {
    "word_keys": "<u8", "word_articles": "<u4", "word_links": "<u4", "word_capitalised": "u1",
    "phrase_keys": "<u8", "bucket_bounds": "<u4", "widest_bucket": "<u4", "reach": "u1",
    "phrase_links": "<u4", "phrase_lower_links": "<u4", "phrase_is_title": "u1",
    "phrase_articles": "<u4", "phrase_lower_articles": "<u4", "phrase_uses": "<u4",
    "sense_bounds": "<u4", "sense_nodes": "<u4", "sense_links": "<u4", "sense_lower_links": "<u4",
    "sense_names": "u1", "sense_qualifiers": "<u2",
    "label_bounds": "<u4", "labels": "u1",
    "node_in_links": "<u4", "source_bounds": "<u4", "sources": "<u4",
    "article_out_links": "<u4", "target_bounds": "<u4", "targets": "<u4",
}  # fmt: skip
_ALIGNMENT = 64
_PACKED_HEADER = "header.json"


@contextmanager
def written_beside(path: Path) -> Iterator[BinaryIO]:
    """A file that replaces `path` once it is complete, so that no reader sees half of it."""
    partial = path.with_name(f"{path.name}.{os.urandom(6).hex()}.partial")
    try:
        with partial.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write(path: Path, header: Header, arrays: Arrays) -> None:
    """A line of JSON, then each array's bytes."""
    lengths = {name: len(arrays[name]) for name in ARRAYS}
    with written_beside(path) as file:
        file.write(json.dumps(header | {"lengths": lengths}).encode() + b"\n")
        for name in ARRAYS:
            file.write(bytes(-file.tell() % _ALIGNMENT))
            arrays[name].tofile(file)


def read(path: Path) -> tuple[Header, Arrays]:
    """Raises ValueError for a file that is damaged or in another format."""
    with path.open("rb") as file:
        mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    header = json.loads(mapped.readline())
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise ValueError("it is in another format")
    arrays, offset = {}, mapped.tell()
    for name, dtype in ARRAYS.items():
        offset += -offset % _ALIGNMENT
        arrays[name] = np.frombuffer(mapped, dtype, header["lengths"][name], offset)
        offset += arrays[name].nbytes
    return header, arrays


def pack(path: Path, header: Header, arrays: Arrays) -> None:
    """Compress each array by byte planes, the ascending ones as differences."""
    with written_beside(path) as file, zipfile.ZipFile(file, "w") as archive:
        archive.writestr(zipfile.ZipInfo(_PACKED_HEADER), json.dumps(header))
        for name in ARRAYS:
            values = arrays[name]
            if _ascends(name):
                values = np.diff(values, prepend=values.dtype.type(0))
            planes = values.view(np.uint8).reshape(-1, values.itemsize).T
            archive.writestr(zipfile.ZipInfo(name), lzma.compress(planes.tobytes()))


def packed_header(path: Path) -> Header:
    with zipfile.ZipFile(path) as archive:
        return json.loads(archive.read(_PACKED_HEADER))


def unpack(path: Path) -> Arrays:
    with zipfile.ZipFile(path) as archive, ThreadPoolExecutor(os.cpu_count()) as threads:
        return dict(
            zip(ARRAYS, threads.map(_unpacked, ARRAYS, map(archive.read, ARRAYS)), strict=True)
        )


def _unpacked(name: str, data: bytes) -> np.ndarray:
    dtype = np.dtype(ARRAYS[name])
    planes = np.frombuffer(lzma.decompress(data), np.uint8).reshape(dtype.itemsize, -1)
    values = np.stack(list(planes), axis=1).view(dtype).ravel()
    return values.cumsum(dtype=dtype) if _ascends(name) else values


def _ascends(name: str) -> bool:
    return name.endswith(("_keys", "_bounds"))
