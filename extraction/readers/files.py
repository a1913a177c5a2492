"""One flat list of the files in a folder, an upload or an archive, with nested archives opened."""

import io
import os
import posixpath
import re
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryDirectory
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from extraction.errors import KeymarkError, LimitError, UnreadableError
from extraction.readers import limits
from extraction.readers.blocks import visible
from extraction.readers.faults import named_faults
from extraction.readers.names import ARCHIVE_SUFFIXES, is_one_archive, is_system_file
from extraction.readers.objects import Outcome, ReportLine

_UTF8_NAME, _ENCRYPTED = 0x800, 0x1
_LONGEST_DIRECTORY = 32 * limits.MB
_LINK = "is a link, and links are never followed"
_OUTSIDE = re.compile(r"/|[A-Za-z]:/|\.\.(/|$)")


@dataclass(frozen=True, slots=True)
class File:
    path: str
    """Relative to the source, with forward slashes. It never names anything on disk."""
    size: int
    location: str
    """Where on disk it is, or the archive that holds it."""
    member: ZipInfo | None = None


def safe_path(name: str) -> str:
    """A name from an archive or an upload, as a tidy relative path."""
    path = posixpath.normpath(visible(name).replace("\\", "/"))
    if _OUTSIDE.match(path):
        raise UnreadableError(f"the path “{path[:200]}” points outside the package")
    limits.PATH_LENGTH.check(len(path))
    limits.FOLDER_NESTING.check(path.count("/"))
    return path


class _DirectoryGuard(io.FileIO):
    """ZipFile loads an archive's whole directory in one read, before its files can be counted."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > _LONGEST_DIRECTORY:
            limits.ARCHIVE_FILES.check(size)
        return super().read(size)


class Files:
    """The files of one source. Close it to remove the nested archives that it unpacked."""

    def __init__(self) -> None:
        self.by_path: dict[str, File] = {}
        self.report: list[ReportLine] = []
        self._scratch: TemporaryDirectory[str] | None = None
        self._open_archive: ZipFile | None = None
        self._unpacked_size = self._member_count = 0

    def add_folder(self, root: Path) -> None:
        folders = [(str(root), "")]
        while folders:
            folder, prefix = folders.pop()
            with self.reporting(prefix or "."), named_faults():
                for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
                    name = os.fsencode(entry.name).decode(errors="replace")
                    with self.reporting(prefix + name), named_faults():
                        path = safe_path(prefix + name)
                        if is_system_file(path):
                            self.note(path, Outcome.SKIPPED, "hidden or system file")
                        elif entry.is_dir(follow_symlinks=False):
                            folders.append((entry.path, f"{path}/"))
                        elif entry.is_file(follow_symlinks=False):
                            # Each archive in a folder of the user's own has the limits to itself.
                            self._unpacked_size = self._member_count = 0
                            self.add(File(path, entry.stat().st_size, entry.path))
                        else:
                            raise UnreadableError(_LINK)

    def add(self, file: File, depth: int = 0) -> None:
        if is_system_file(file.path):
            self.note(file.path, Outcome.SKIPPED, "hidden or system file")
        elif file.path in self.by_path:
            self.note(file.path, Outcome.FAILED, "has the same path as an earlier file")
        elif not file.path.lower().endswith(ARCHIVE_SUFFIXES):
            self.by_path[file.path] = file
        else:
            try:
                self.add_archive(file, f"{file.path}/", depth)
            except UnreadableError as error:  # a limit, by contrast, refuses the outer archive too
                self.note(file.path, Outcome.FAILED, str(error))

    def add_archive(self, archive: File, prefix: str = "", depth: int = 0) -> None:
        """Add all of an archive's files, or raise and add none."""
        limits.ARCHIVE_NESTING.check(depth + 1)
        file_count, line_count = len(self.by_path), len(self.report)
        location = self._unpack(archive) if archive.member else archive.location
        with named_faults(), _DirectoryGuard(location) as stream, ZipFile(stream) as listing:
            members = [m for m in listing.infolist() if not m.filename.endswith(("/", "\\"))]
        if not members:
            raise UnreadableError("is an empty archive")
        self._member_count += len(members)
        self._unpacked_size += sum(member.file_size for member in members)
        limits.ARCHIVE_FILES.check(self._member_count)
        limits.UNPACKED_SIZE.check(self._unpacked_size)
        paths = [safe_path(prefix + safe_path(_member_name(member))) for member in members]
        is_wrapper = not prefix and is_one_archive(paths)
        try:
            for path, member in zip(paths, members, strict=True):
                file = File(path, member.file_size, location, member)
                if stat.S_ISLNK(member.external_attr >> 16):
                    self.note(path, Outcome.FAILED, _LINK)
                elif is_wrapper and not is_system_file(path):
                    self.add_archive(file, "", depth + 1)
                else:
                    self.add(file, depth + 1)
        except LimitError:
            while len(self.by_path) > file_count:
                self.by_path.popitem()
            del self.report[line_count:]
            raise
        if prefix or depth:
            self.note(archive.path, Outcome.SKIPPED, "an archive: its files are listed singly")

    @contextmanager
    def open(self, file: File) -> Iterator[IO[bytes]]:
        with named_faults():
            if file.member is None:
                with Path(file.location).open("rb") as stream:
                    yield stream
                return
            if file.member.flag_bits & _ENCRYPTED:
                raise UnreadableError("is protected by a password")
            # Python cannot bound the memory that the other methods use.
            if file.member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise UnreadableError("is compressed in an unusual way: zip it again with Deflate")
            with self._archive(file.location).open(file.member) as member:
                yield member

    def read(self, file: File, limit: limits.Limit) -> bytes:
        limit.check(file.size)
        with self.open(file) as stream:
            return stream.read(file.size)

    def note(self, path: str, outcome: Outcome, detail: str = "") -> None:
        self.report.append(ReportLine(path, outcome, visible(detail)))

    @contextmanager
    def reporting(self, path: str) -> Iterator[None]:
        """A bad file gets a line in the report, and the import goes on."""
        try:
            yield
        except KeymarkError as error:
            self.note(path, Outcome.FAILED, visible(str(error)))

    def close(self) -> None:
        if self._open_archive:
            self._open_archive.close()
        if self._scratch:
            self._scratch.cleanup()

    def _archive(self, location: str) -> ZipFile:
        """Only one stays open, since a folder may hold thousands."""
        if self._open_archive is None or self._open_archive.filename != location:
            previous, self._open_archive = self._open_archive, ZipFile(location)
            if previous:
                previous.close()
        return self._open_archive

    def _unpack(self, archive: File) -> str:
        self._scratch = self._scratch or TemporaryDirectory(prefix="keymark-")
        with (
            self.open(archive) as packed,
            NamedTemporaryFile(dir=self._scratch.name, delete=False) as unpacked,
        ):
            shutil.copyfileobj(packed, unpacked)
        return unpacked.name


def _member_name(member: ZipInfo) -> str:
    if not member.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):  # macOS and Info-ZIP write UTF-8 without saying so
            return member.filename.encode("cp437").decode()
    return member.filename
