"""Receive an upload's files with their folders, which Django's own handlers throw away."""

from pathlib import Path
from typing import Any

from django.core.files.uploadhandler import FileUploadHandler
from django.http.multipartparser import MultiPartParser

from extraction.readers.limits import UPLOAD_SIZE
from viewer.services.intake.uploads import Upload


class _PathKeepingParser(MultiPartParser):
    def sanitize_file_name(self, file_name: str) -> str:
        return file_name  # `Upload` checks it, and never uses it on disk


class UploadReceiver(FileUploadHandler):
    """Writes each file straight into an `Upload` and holds none open, since there are thousands."""

    def __init__(self, upload: Upload) -> None:
        super().__init__()
        self._upload = upload
        self._is_parsing = False
        self._place = Path()

    def handle_raw_input(
        self,
        input_data: Any,
        meta: dict[str, str],
        content_length: int,
        boundary: str,
        encoding: str | None = None,
    ) -> Any:
        if self._is_parsing:  # asked again, by the parser below
            return None
        UPLOAD_SIZE.check(content_length)
        self._is_parsing = True
        return _PathKeepingParser(meta, input_data, [self], encoding).parse()

    def new_file(self, field_name: str, file_name: str, *_: Any, **__: Any) -> None:
        self._place = self._upload.place_for(file_name)
        self._place.touch()

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        with self._place.open("ab") as file:
            file.write(raw_data)

    def file_complete(self, file_size: int) -> None:
        return None
