"""An upload, from its first byte until it is imported. It waits on disk while the user is asked."""

import json
import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Self
from uuid import UUID, uuid4

from django.conf import settings

from extraction.errors import KeymarkError
from extraction.readers import read_files
from extraction.readers.files import safe_path
from extraction.readers.limits import UPLOAD_FILES
from viewer.models import Collection, Import
from viewer.models.collections import LONGEST_NAME
from viewer.services.intake.catalogue import first_unused
from viewer.services.intake.importing import Staged, stage

LOOSE_FILES = "Loose files"
_DETAILS = "upload.json"
_SECONDS_KEPT = 24 * 60 * 60


@dataclass
class Upload:
    token: str
    paths: list[str] = field(default_factory=list)
    """As the browser named the files. On disk each is named by its number."""
    collection_id: int | None = None
    """None for a new collection."""
    collection_name: str = ""
    title: str = ""
    subjects: Sequence[str] = ()
    replacements: Sequence[str] = ()
    """The titles of the objects that an update would change."""

    @classmethod
    def begin(cls) -> Self:
        for abandoned in _root().glob("*"):
            if _age(abandoned) > _SECONDS_KEPT:
                shutil.rmtree(abandoned, ignore_errors=True)
        return cls(str(uuid4()))

    @classmethod
    def waiting(cls, token: UUID) -> Self | None:
        try:
            return cls(**json.loads((_root() / str(token) / _DETAILS).read_bytes()))
        except FileNotFoundError:
            return None

    @property
    def name(self) -> str:
        """The chosen folder's or file's name. It is what a later upload is recognised by."""
        tops = {path.partition("/")[0] for path in self.paths}
        return tops.pop() if len(tops) == 1 else LOOSE_FILES

    def place_for(self, path: str) -> Path:
        """Where to write the next file."""
        UPLOAD_FILES.check(len(self.paths) + 1)
        self.paths.append(safe_path(path))
        self._folder.mkdir(parents=True, exist_ok=True)
        return self._folder / str(len(self.paths))

    def import_or_wait(self) -> Import | None:
        """Import it, unless that would replace something: then keep it, and return None."""
        if self.collection_id is None:
            with self._staged() as staged:
                taken = set(Collection.objects.values_list("name", flat=True))
                default = first_unused(staged.name[: LONGEST_NAME - 10], taken)
                return staged.store(self.collection_name or default)
        with self._staged(updating=self._collection().name) as staged:
            collection = self._collection()
            if replacements := staged.replacements(collection):
                self.replacements = replacements
                (self._folder / _DETAILS).write_text(json.dumps(asdict(self)), encoding="ascii")
                return None
            return staged.store(collection.name)

    def finish(self, *, add: bool) -> Import:
        """Import it after the user has chosen between updating and adding."""
        with self._staged(updating="" if add else self._collection().name) as staged:
            return staged.store(self._collection().name, add=add)

    def discard(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)

    @property
    def _folder(self) -> Path:
        return _root() / self.token

    def _collection(self) -> Collection:
        if collection := Collection.objects.filter(pk=self.collection_id or 0).first():
            return collection
        raise KeymarkError("The collection has been deleted meanwhile.")

    @contextmanager
    def _staged(self, updating: str = "") -> Iterator[Staged]:
        chosen_folder = f"{self.name}/"
        locations: dict[str, Path] = {}
        for number, path in enumerate(self.paths, 1):
            inner = path.removeprefix(chosen_folder)
            if inner in locations:
                raise KeymarkError(f"Two files are called “{path}”. Upload their folders instead.")
            locations[inner] = self._folder / str(number)
        with (
            read_files(self.name, locations) as source,
            stage(source, self.title, self.subjects, updating=updating) as staged,
        ):
            yield staged


def _root() -> Path:
    return settings.DATA_FOLDER / "uploads"


def _age(folder: Path) -> float:
    try:
        return time.time() - folder.stat().st_mtime
    except FileNotFoundError:  # another request has just finished with it
        return 0
