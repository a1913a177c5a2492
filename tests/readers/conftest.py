import zipfile

import pytest

from extraction.readers import read_source


def _as_bytes(content):
    return content.encode() if isinstance(content, str) else content


@pytest.fixture
def write_folder(tmp_path):
    def write(files, name="course"):
        for path, content in files.items():
            (tmp_path / name / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name / path).write_bytes(_as_bytes(content))
        return tmp_path / name

    return write


@pytest.fixture
def write_zip(tmp_path):
    def write(files, name="course.zip", compression=zipfile.ZIP_DEFLATED):
        with zipfile.ZipFile(tmp_path / name, "w", compression) as archive:
            for path, content in files.items():
                archive.writestr(path, content)
        return tmp_path / name

    return write


@pytest.fixture(scope="session")
def read():
    """A source's objects by id, and its report as {path: (outcome, detail)}."""

    def read_all(path):
        with read_source(path) as source:
            objects = {found.id: found for found in source.objects()}
            return objects, {line.path: line[1:] for line in source.report}

    return read_all
