"""A source's files as a tree of folders."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from extraction.readers.files import File
from extraction.readers.names import is_page, natural_order, stem
from extraction.readers.objects import ROOT

# Office and browsers save a page's parts beside it, in a folder named in the user's language.
_COMPANION = re.compile(r"(.+)[_.-](files?|dateien|fichiers|archivos|bestanden|arquivos|pliki)")


@dataclass
class Folder:
    path: str
    files: dict[str, File] = field(default_factory=dict)
    """By name."""
    folders: dict[str, "Folder"] = field(default_factory=dict)

    @property
    def pages(self) -> list[File]:
        return [file for name, file in self.files.items() if is_page(name)]

    def find(self, *names: str) -> File | None:
        """The file at a path of lower-case names below this folder, whatever its own case."""
        if len(names) == 1:
            return next((f for name, f in self.files.items() if name.lower() == names[0]), None)
        inner = next((f for name, f in self.folders.items() if name.lower() == names[0]), None)
        return inner.find(*names[1:]) if inner else None

    def walk(self) -> Iterator[File]:
        yield from self.files.values()
        for folder in self.folders.values():
            yield from folder.walk()

    def companions(self) -> set[str]:
        """The names of the folders that hold parts of this folder's pages."""
        stems = {stem(page.path).lower() for page in self.pages}
        matches = ((name, _COMPANION.fullmatch(name.lower())) for name in self.folders)
        return {name for name, match in matches if match and match[1] in stems}


def folder_tree(files: Iterable[File]) -> Folder:
    root = Folder(ROOT)
    for file in sorted(files, key=lambda file: natural_order(file.path)):
        *parents, name = file.path.split("/")
        folder = root
        for depth, parent in enumerate(parents, 1):
            if parent not in folder.folders:
                folder.folders[parent] = Folder("/".join(parents[:depth]))
            folder = folder.folders[parent]
        folder.files[name] = file
    return root
