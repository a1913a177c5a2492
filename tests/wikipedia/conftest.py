import bz2
from xml.sax.saxutils import escape

import pytest

from extraction.wikipedia import load_index
from extraction.wikipedia.building.build import build_index
from extraction.wikipedia.loading import open_index, own_index_path


@pytest.fixture
def write_dump(tmp_path):
    def write(pages, name="dump.xml"):
        xml = "".join(
            f"<page><title>{escape(title)}</title><ns>{int(title.startswith('Talk:'))}</ns>"
            f"<revision><text>{escape(text)}</text></revision></page>"
            for title, text in pages.items()
        )
        data = f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">{xml}</mediawiki>'
        path = tmp_path / name
        path.write_bytes(bz2.compress(data.encode()) if name.endswith(".bz2") else data.encode())
        return path

    return write


@pytest.fixture
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("KEYMARK_DATA", str(tmp_path / "data"))
    load_index.cache_clear()
    yield tmp_path / "data"
    load_index.cache_clear()


@pytest.fixture
def own_index(write_dump, data_folder):
    """Build the user's own index from {title: wikitext}."""

    def build(pages):
        build_index([write_dump(pages)], own_index_path())
        load_index.cache_clear()
        return open_index(own_index_path())

    return build
