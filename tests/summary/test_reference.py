"""The summary of a real course against a scorer that shares no code with it."""

import json

import pytest

from benchmarks.common import predictions, reference_score
from tests.summary.conftest import exported
from viewer.services import editing
from viewer.services.analysis.pipeline import work_until_done
from viewer.services.intake.importing import import_path


def test_us_history_agrees_with_the_reference_scorer(db, shared_data):
    course = shared_data / "courses" / "test" / "us-history"
    collection = import_path(course, "us-history").collection
    editing.change_settings(collection, ["textrank", "wikify", "learned"], 15)
    work_until_done()
    collection.refresh_from_db()

    keywords = exported(collection, "keywords", "jsonl", kind="object").decode()
    for top in (5, 10, 15):
        rows = json.loads(exported(collection, "summary", "json", top=str(top)))["rows"]
        assert len(rows) == 3
        for row in rows:
            reference = reference_score(course, predictions(keywords, row["method"]), top)
            assert (row["precision"], row["recall"], row["f"]) == pytest.approx(reference, abs=0.5)
