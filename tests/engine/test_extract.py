"""What every method promises."""

import json
import os
import pickle
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction import extract
from extraction.analysis import Analysis, Context
from extraction.document import Document
from extraction.errors import UnknownMethodError
from extraction.methods import METHODS

LESSON = """The Stamp Act of 1765 taxed printed paper in the American colonies. The Sons of Liberty
organised protests against the Stamp Act in Boston, and Parliament repealed it.

Parliament then passed the Tea Act, which favoured the East India Company. Colonists in Boston
answered with the Boston Tea Party, and Parliament closed the harbour. George Washington and
Samuel Adams joined the Continental Congress in Philadelphia, where the colonies planned a boycott.
"""
FROM_THE_TEXT = [method for method in METHODS if method != "wikirank"]


@pytest.mark.parametrize("method", FROM_THE_TEXT)
def test_keywords_are_ranked_distinct_and_spelled_as_in_the_text(method):
    keywords = extract(LESSON, method, top=5)
    assert 0 < len(keywords) <= 5
    assert len({keyword.text.lower() for keyword in keywords}) == len(keywords)
    scores = [round(keyword.score, 5) for keyword in keywords]
    assert scores == sorted(scores, reverse=True)
    for keyword in keywords:
        assert keyword.text in [" ".join(LESSON[start:end].split()) for start, end in keyword.spans]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "text",
    [
        "",
        " \n",
        "...",
        "It is what it is, and so it was.",
        "光合作用把光能转化为化学能。叶绿体是光合作用的场所。",
    ],
)
def test_text_with_nothing_to_offer_gives_no_keywords(method, text):
    assert extract(text, method) == []


@settings(max_examples=25)
@given(
    st.lists(
        st.sampled_from([*LESSON.split(), "\n\n", "-", "C++", "x", "'s", "14", "US", "é"]),
        max_size=30,
    ).map(" ".join)
)
def test_any_text_gives_keywords_that_occur_in_it(text):
    for method in FROM_THE_TEXT:
        assert all(keyword.spans for keyword in extract(text, method, top=3)), method


@pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)
def test_a_blocked_phrase_gives_way_to_the_next(method):
    document = Document.from_text(LESSON)
    first = Analysis(document).keywords(method, 2)[0].text
    after = Analysis(document, Context(blocked=(first.lower(),))).keywords(method, 2)
    assert len(after) == 2
    assert first not in [keyword.text for keyword in after]


def test_results_do_not_depend_on_the_hash_seed_and_need_no_django():
    script = """
import json, sys
from extraction import extract
from extraction.methods import METHODS
texts = [sys.argv[1], "Copper wire. Glass lens. Rubber seal. Steel spring. Cotton thread."]
print(json.dumps([repr(extract(text, method, 3)) for method in METHODS for text in texts]))
assert "django" not in sys.modules
"""
    runs = [
        subprocess.check_output(
            [sys.executable, "-c", script, LESSON], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    ]
    assert json.loads(runs[0]) == json.loads(runs[1])


def test_bad_arguments_are_named():
    with pytest.raises(UnknownMethodError, match=r"no method “rake”.*textrank"):
        extract(LESSON, "rake")
    with pytest.raises(ValueError, match="at least 1"):
        extract(LESSON, top=0)


@pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)
def test_explaining_adds_reasons_and_changes_no_keyword(method):
    document = Document.from_text(LESSON)
    explained = Analysis(document, Context(explain=True)).keywords(method, 3)
    assert all(keyword.reasons for keyword in explained)
    bare = [replace(keyword, reasons=()) for keyword in explained]
    assert bare == Analysis(document).keywords(method, 3)


@pytest.mark.parametrize("method", ["textrank", "wikify", "tfidf-ilp", "learned"])
def test_a_heading_in_capitals_does_not_set_the_spelling(method):
    text = "THE STAMP ACT\n\nMany hated the Stamp Act, and so the Stamp Act fell."
    assert extract(text, method, top=1)[0].text == "Stamp Act"


@pytest.mark.parametrize("method", METHODS)
def test_any_top_beyond_what_there_is_gives_all_there_is(method):
    assert extract(LESSON, method, 10**400) == extract(LESSON, method, 10**6)


def test_keywords_keep_their_spans_on_the_way_to_another_process():
    (keyword,) = pickle.loads(pickle.dumps(extract("It is basalt.", "textrank")))
    assert keyword.spans == ((6, 12),)
