"""What a file's name says about it."""

import posixpath
import re
from collections.abc import Iterable
from urllib.parse import unquote

PAGE_SUFFIXES = (".html", ".htm", ".xhtml", ".xht", ".shtml")
METADATA_SUFFIXES = (".xml", ".rdf", ".opf", ".dc", ".lom", ".csv", ".tsv")
ARCHIVE_SUFFIXES = (".zip", ".imscc", ".epub", ".elpx", ".elp", ".pif")
BENCHMARK_SUFFIXES = (".jsonl", ".jsonl.gz")
ATTACHMENT_SUFFIXES = tuple(
    f".{suffix}"
    for suffix in """avi bmp csv doc docx flv gif gz ipynb jpeg jpg m mat mov mp3 mp4 odp ods odt
    ogg pdf png ppt pptx ps py rm rtf srt svg swf tex tif tiff txt vtt wav webm webp wmv xls xlsx
    zip""".split()
)

_SYSTEM = re.compile(r"(^|/)(\.[^/]|(__MACOSX|Thumbs\.db|desktop\.ini)(/|$))")
_STANDARD_RECORD = re.compile(r"dublin_?core|metadata|imslrm|dc|oai_dc", re.IGNORECASE)
_DIGITS = re.compile(r"([0-9]{1,18})")


def is_page(path: str) -> bool:
    return path.lower().endswith(PAGE_SUFFIXES)


def is_metadata(path: str) -> bool:
    return path.lower().endswith(METADATA_SUFFIXES)


def is_system_file(path: str) -> bool:
    return bool(_SYSTEM.search(path))


def is_one_archive(paths: Iterable[str]) -> bool:
    """Whether an archive is all that there is, so that paths can start at its root."""
    first, *others = [path for path in paths if not is_system_file(path)] or [""]
    return not others and "/" not in first and first.lower().endswith(ARCHIVE_SUFFIXES)


def is_index(path: str) -> bool:
    return stem(path).lower() in ("index", "default")


def is_standard_record(path: str) -> bool:
    """Whether it has a name that tools give to the record of a whole folder."""
    return bool(_STANDARD_RECORD.fullmatch(stem(path)))


def stem(path: str) -> str:
    return posixpath.splitext(posixpath.basename(path))[0]


def resolve(base: str, link: str) -> str:
    """The path that a link in the file `base` points to, in lower case, as Windows compares it."""
    target = unquote(re.split("[?#]", link.strip())[0]).replace("\\", "/")
    return posixpath.normpath(posixpath.join(posixpath.dirname(base), target)).lower()


def natural_order(path: str) -> tuple[list[str | int], str]:
    """A sort key that puts "page2" before "page10"."""
    parts = _DIGITS.split(path.lower())
    return [int(part) if place % 2 else part for place, part in enumerate(parts)], path
