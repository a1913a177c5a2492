"""A source: one folder, archive, upload or file, read as learning objects."""

from collections.abc import Callable, Iterator, Mapping, Set
from dataclasses import replace
from pathlib import Path
from typing import Self

from extraction.errors import UnreadableError
from extraction.readers import benchmark
from extraction.readers.blocks import visible
from extraction.readers.drafts import read_object
from extraction.readers.faults import named_faults, naming
from extraction.readers.files import File, Files, safe_path
from extraction.readers.layout import Layout
from extraction.readers.limits import PATH_LENGTH
from extraction.readers.names import (
    ARCHIVE_SUFFIXES,
    BENCHMARK_SUFFIXES,
    is_index,
    is_one_archive,
    is_page,
    is_standard_record,
    is_system_file,
    natural_order,
)
from extraction.readers.objects import LearningObject, Outcome, ReportLine
from extraction.readers.returned import Origin, returned_drafts

_FILES_NAMED = 3


class Source:
    """Opening it lists the files and checks the limits. Use it in a `with` block."""

    def __init__(self, name: str, add_files: Callable[[Files], None]) -> None:
        self._label = visible(name)
        self.name = source_name(self._label)
        self._files = Files()
        self._described: set[str] = set()
        try:
            with naming(self._label), named_faults():
                add_files(self._files)
        except BaseException:
            self._files.close()
            raise
        self.page_count = sum(map(is_page, self._files.by_path))
        """How many pages there seem to be, for showing progress."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._files.close()

    @property
    def report(self) -> list[ReportLine]:
        """What became of every file. It is complete once `objects` has been read to its end."""
        last_lines = {
            (line.path, line.outcome is Outcome.FAILED): line for line in self._files.report
        }
        return sorted(last_lines.values(), key=lambda line: natural_order(line.path))

    def line_up_with(self, pages: Set[str], records: Mapping[str, Set[str]]) -> None:
        """Read it as a new edition, given the paths of its former pages and each object's records.

        Some tools zip a folder and some its contents, so course.zip may or may not hold course/:
        it takes the form that it had before. A folder whose record has not come keeps its reach.
        """
        files, top = self._files.by_path, f"{self.name}/"
        earlier = set(pages).union(*records.values())
        had_top, has_top = (all(p.startswith(top) for p in each) for each in (earlier, files))
        if earlier and earlier.isdisjoint(files) and had_top != has_top:
            paths = (top + path if had_top else path.removeprefix(top) for path in files)
            self._files.by_path = files = {
                path: replace(file, path=path)
                for path, file in zip(paths, files.values(), strict=True)
            }
        self._described = {key for key, paths in records.items() if files.keys().isdisjoint(paths)}

    def objects(self) -> Iterator[LearningObject]:
        """One object at a time. It can be read once, and raises if there proves to be none."""
        is_empty = True
        for found in self._read():
            if found:
                is_empty = False
                yield found
        if is_empty:
            raise UnreadableError(self._why_empty())

    def _read(self) -> Iterator[LearningObject | None]:
        files = self._files
        origins = {path: Origin.of(file) for path, file in files.by_path.items()}
        if all(origins.values()):
            known = {path: origin for path, origin in origins.items() if origin}
            for source, draft in returned_drafts(files, known):
                yield read_object(draft, source, files)
            return
        is_alone = len(files.by_path) == 1
        for path in [path for path in files.by_path if path.lower().endswith(BENCHMARK_SUFFIXES)]:
            yield from self._read_benchmark(files.by_path.pop(path), "" if is_alone else f"{path}#")
        for draft in Layout(files, self._described).drafts():
            yield read_object(draft, self.name, files)

    def _read_benchmark(self, file: File, prefix: str) -> Iterator[LearningObject]:
        seen: set[str] = set()
        with self._files.reporting(file.path), self._files.open(file) as stream:
            for line in benchmark.read_lines(stream, file.path):
                PATH_LENGTH.check(len(line.id))
                if line.id in seen:
                    raise UnreadableError(f"has the id “{line.id}” twice; the rest was not read")
                seen.add(line.id)
                yield benchmark.as_object(line, prefix + line.id, file.path, self.name)
            self._files.note(file.path, Outcome.RECORD, f"documents with their gold: {len(seen):,}")

    def _why_empty(self) -> str:
        report = self.report
        failed = [line for line in report if line.outcome is Outcome.FAILED]
        if len(report) == len(failed) == 1 and self._label.endswith(failed[0].path):
            return f"{failed[0].path}: {failed[0].detail}"
        lines = failed or report
        shown = [
            f"{line.path}: {line.detail}" if failed else line.path for line in lines[:_FILES_NAMED]
        ]
        more = f" and {len(lines) - _FILES_NAMED:,} more" if len(lines) > _FILES_NAMED else ""
        refusal = f"{self._label}: holds no HTML page or record that can be imported"
        if failed:
            return f"{refusal} ({'; '.join(shown)}{more})"
        return f"{refusal}, only {', '.join(shown)}{more}" if lines else refusal


def source_name(name: str) -> str:
    """An archive has the same name as the folder that it was made from."""
    for suffix in ARCHIVE_SUFFIXES + BENCHMARK_SUFFIXES:
        if name.lower().endswith(suffix) and len(name) > len(suffix):
            return name[: -len(suffix)]
    return name


def read_source(path: Path | str) -> Source:
    """A folder, an archive or a single file."""
    path = Path(path).resolve()
    if not path.is_dir():
        # Every folder has an index.html or a dublin_core.xml: the name alone would mix them up.
        is_common = is_index(path.name) or is_standard_record(path.name)
        name = f"{path.parent.name}/{path.name}" if is_common else path.name
        return read_files(name, {path.name: path})

    def add_folder(files: Files) -> None:
        contents = {entry.name: entry for entry in path.iterdir()}
        are_files = all(entry.is_file() and not entry.is_symlink() for entry in contents.values())
        if are_files and is_one_archive(contents):
            _add_files(files, contents)
        else:
            files.add_folder(path)

    return Source(path.name, add_folder)


def read_files(name: str, locations: Mapping[str, Path]) -> Source:
    """Loose files, each by its relative path and where it is kept."""
    return Source(name, lambda files: _add_files(files, locations))


def _add_files(files: Files, locations: Mapping[str, Path]) -> None:
    is_archive = is_one_archive(locations)
    for name, location in locations.items():
        file = File(safe_path(name), location.stat().st_size, str(location))
        if is_archive and not is_system_file(name):
            files.add_archive(file)
        else:
            files.add(file)
