import io
import json

import pytest

from tests.viewer.conftest import course, make_collection, write_course  # noqa: F401
from viewer.services.analysis.pipeline import work_until_done
from viewer.services.exports import export
from viewer.services.scores import systems


def json_lines(lines):
    return "".join(f"{json.dumps(line)}\n" for line in lines).encode()


def exported(collection, what, format_id, **query):
    return b"".join(export(collection, what, format_id, query))


@pytest.fixture
def give():
    """Load `{page id: keywords}` as a system, so that a test knows every keyword that is scored."""

    def load(collection, keywords, name="given"):
        lines = [
            {"id": page, "kind": "page", "keywords": {name: texts}}
            for page, texts in keywords.items()
        ]
        systems.load(collection, io.BytesIO(json_lines(lines)), "given.jsonl")
        work_until_done()
        collection.refresh_from_db()

    return load


@pytest.fixture
def scored(make_collection, course, give):  # noqa: F811
    """`course`, where "given" finds 1 of 4, 2 of 4, 0 of 3 and 1 of 3 subjects in 8 keywords."""
    collection = make_collection(course, methods=["textrank"])
    keywords = {
        "tea/1-stamps.html": ["Stamp Act", "Parliament", "boycott", "newspapers"],
        "tea/2-tea.html": ["Tea Act", "Boston Tea Party"],
        "volcanoes/2-basalt.html": ["lava", "Ireland"],
    }
    give(collection, keywords)
    return collection
