"""An object whose records and files are known, and the reading of its pages."""

import posixpath
import re
from collections import Counter
from dataclasses import dataclass, field

from extraction.errors import LimitError
from extraction.readers.files import File, Files
from extraction.readers.html import HtmlPage, read_page
from extraction.readers.limits import OBJECT_SIZE, PAGE_SIZE
from extraction.readers.manifests import MANIFEST, Manifest
from extraction.readers.names import is_index, natural_order, resolve
from extraction.readers.objects import ROOT, Dialect, LearningObject, Outcome, Page, Subject
from extraction.readers.page_metadata import page_subjects
from extraction.readers.subjects import merged

NOT_OF_A_PAGE = "describes a file that is not a page"

# Tools write these whether or not anyone catalogued the package.
_AUTOMATIC = (Dialect.LOM, Dialect.OPF, Dialect.EXELEARNING)
_TITLE_PARTS = re.compile(r": | [-|–—·] ")


@dataclass
class Draft(Manifest):
    id: str = ROOT
    pages: list[File] = field(default_factory=list)

    @property
    def is_catalogued(self) -> bool:
        return any(record.subjects or record.dialect not in _AUTOMATIC for record in self.records)

    def absorb(self, inner: Manifest) -> None:
        """Take what a folder further down knows about its pages."""
        self.page_records.update(inner.page_records)
        self.reading_order += inner.reading_order


def read_object(draft: Draft, source: str, files: Files) -> LearningObject | None:
    """None if there is nothing to make it of."""
    read = _read_pages(draft, files)
    _report_unused_records(draft, files)
    if not read and not draft.is_catalogued and not any(r.title for r in draft.records):
        return None
    sidecars = {path: draft.page_records.get(path.lower(), []) for path in read}
    shared = merged(record.subjects for record in draft.records)
    tagged = {} if draft.is_catalogued else _tagged_subjects(read)
    own = {
        path: merged(record.subjects for record in records) if records else tagged.get(path, ())
        for path, records in sidecars.items()
    }
    subjects = merged([shared, *own.values()])
    pages = []
    for path, page in read.items():
        gold = own[path] or shared
        title = page.title or posixpath.basename(path)
        pages.append(Page(path, title, page.document, None if gold == subjects else gold))

    front = [record for path in read if is_index(path) for record in sidecars[path]][:1]
    described = draft.records or front
    page_records = (record for records in sidecars.values() for record in records)
    return LearningObject(
        id=draft.id,
        source=source,
        title=next((record.title for record in described if record.title), draft.title)
        or _title_from_pages(read)
        or next((record.key for record in described if record.key), "")
        or (source if draft.id == ROOT else posixpath.basename(draft.id)),
        description=next((record.description for record in described if record.description), ""),
        subjects=subjects,
        records=tuple(dict.fromkeys([*described, *page_records])),
        pages=tuple(pages),
    )


def _report_unused_records(draft: Draft, files: Files) -> None:
    """A manifest also points to the records of its pictures and PDFs."""
    pages = {file.path.lower() for file in draft.pages}
    used = {record.path for record in draft.records}
    unused: set[str] = set()
    for target, records in draft.page_records.items():
        (used if target in pages else unused).update(record.path for record in records)
    for path in unused - used:
        if posixpath.basename(path).lower() != MANIFEST:
            files.note(path, Outcome.SKIPPED, NOT_OF_A_PAGE)


def _read_pages(draft: Draft, files: Files) -> dict[str, HtmlPage]:
    try:
        OBJECT_SIZE.check(sum(file.size for file in draft.pages if file.size <= PAGE_SIZE.most))
    except LimitError as error:
        for file in draft.pages:
            files.note(file.path, Outcome.FAILED, f"{error}: divide the pages among folders")
        return {}
    places = {path: place for place, path in enumerate(dict.fromkeys(draft.reading_order))}

    def reading_order(file: File) -> tuple[object, ...]:
        path = file.path
        folder = natural_order(posixpath.dirname(path))
        return (
            places.get(path.lower(), len(places)),
            folder,
            not is_index(path),
            natural_order(path),
        )

    read = {}
    for file in sorted(draft.pages, key=reading_order):
        with files.reporting(file.path):
            page = read[file.path] = read_page(files.read(file, PAGE_SIZE))
            files.note(file.path, Outcome.PAGE, "" if page.document.blocks else "has no text")
    return read


def _tagged_subjects(pages: dict[str, HtmlPage]) -> dict[str, tuple[Subject, ...]]:
    """Each page's own subjects. A frameset's also describe the pages in its frames."""
    tagged = {path: page_subjects(page, path) for path, page in pages.items()}
    framed = {
        resolve(path, frame): tagged[path] for path, page in pages.items() for frame in page.frames
    }
    return {path: own or framed.get(path.lower(), ()) for path, own in tagged.items()}


def _title_from_pages(pages: dict[str, HtmlPage]) -> str:
    """The front page's title, or the one, or the part of one, that most pages share."""
    titles = [page.title for page in pages.values()]
    if titles and titles[0] and is_index(next(iter(pages))):
        return titles[0]
    parts = [part for title in titles for part in dict.fromkeys(_TITLE_PARTS.split(title))]
    for candidates in (titles, parts):
        for title, count in Counter(filter(None, candidates)).most_common(1):
            if 2 * count > len(titles):
                return title
    return ""
