"""The stated limits on what is imported. Each is set well above real use."""

from typing import NamedTuple

from extraction.errors import LimitError

MB = 2**20


class Limit(NamedTuple):
    name: str
    most: int
    unit: str

    def __str__(self) -> str:
        return f"{self.most // MB if self.unit == 'MB' else self.most:,} {self.unit}"

    @property
    def refusal(self) -> str:
        return f"over the limit on {self.name} ({self})"

    def check(self, amount: int) -> None:
        if amount > self.most:
            raise LimitError(self.refusal)


UPLOAD_SIZE = Limit("upload size", 1000 * MB, "MB")
UPLOAD_FILES = Limit("files in one upload", 10_000, "files")
UNPACKED_SIZE = Limit("unpacked size", 2000 * MB, "MB")
ARCHIVE_FILES = Limit("files in archives", 100_000, "files")
ARCHIVE_NESTING = Limit("archives inside archives", 3, "levels")
FOLDER_NESTING = Limit("folder nesting", 64, "levels")
PATH_LENGTH = Limit("path length", 1000, "characters")
PAGE_SIZE = Limit("page size", 20 * MB, "MB")
PAGE_TAGS = Limit("tags in a page", 500_000, "tags")
PAGE_NESTING = Limit("nesting in a long page", 500, "levels")
OBJECT_SIZE = Limit("the size of one object's pages", 256 * MB, "MB")
RECORD_SIZE = Limit("metadata file size", 50 * MB, "MB")
RECORD_NESTING = Limit("nesting in a metadata file", 256, "levels")  # libxml2's own
RECORD_TAGS = Limit("tags in a metadata file", 2_000_000, "tags")
