from hypothesis import given
from hypothesis import strategies as st

from extraction import Keyword, extract
from extraction.analysis import Analysis, Context
from extraction.document import Document
from extraction.methods.combinations import intersection, union
from extraction.methods.fusion import Ranking
from extraction.methods.lcs import LCS, lcs


def combined(combine, left, right):
    rankings = [
        Ranking(label, [Keyword(text, 1) for text in texts])
        for label, texts in (("A", left), ("B", right))
    ]
    return sorted(combine(*rankings), key=lambda keyword: -keyword.score)


def texts(combine, left, right):
    return [keyword.text for keyword in combined(combine, left, right)]


def test_the_talks_botticelli_example():
    found = texts(
        lcs, ["Birth of Venus Sandro Botticelli"], ["The Birth of Venus", "Sandro Botticelli"]
    )
    assert sorted(found) == ["Birth of Venus", "Sandro Botticelli"]


def test_lcs_trims_function_words():
    assert texts(lcs, ["cost of the war"], ["end of the war"]) == ["war"]


def test_lcs_names_the_two_phrases_that_it_came_from():
    document = Document.from_text("It was the odd Boston Tea Party riot.")
    (keyword,) = Analysis(document, Context(explain=True)).keywords(LCS)
    assert (keyword.text, keyword.article) == ("Boston Tea Party", "Boston Tea Party")
    assert keyword.reasons == (
        "TextRank ranked “odd Boston Tea Party riot” no. 1.",
        "Wikify! ranked “Boston Tea Party” no. 1.",
    )


def test_lcs_returns_no_bare_function_word_or_number():
    assert texts(lcs, ["Sons of Liberty", "Carbon-14"], ["Bill of Rights", "Apollo-14"]) == []


PHRASES = st.lists(
    st.lists(st.sampled_from(["tea", "act", "tax", "war"]), min_size=1, max_size=4).map(" ".join),
    max_size=5,
    unique=True,
)


@given(PHRASES, PHRASES)
def test_lcs_agrees_with_comparing_every_pair(left, right):
    def longest_matches(phrase, others):
        words = phrase.split()
        runs = [words[i:j] for j in range(len(words) + 1) for i in range(j)]
        common = [
            run for run in runs if any(f" {' '.join(run)} " in f" {other} " for other in others)
        ]
        return {" ".join(run) for run in common if len(run) == max(map(len, common))}

    expected = set().union(
        *(longest_matches(phrase, right) for phrase in left),
        *(longest_matches(phrase, left) for phrase in right),
    )
    assert sorted(texts(lcs, left, right)) == sorted(expected)


def test_intersection_and_union_match_across_case_and_plurals_and_put_agreement_first():
    left, right = ["tea", "harbour", "Stamp Acts"], ["Boston", "stamp act"]
    assert texts(intersection, left, right) == ["stamp act"]
    assert texts(union, left, right) == ["stamp act", "tea", "Boston", "harbour"]


def test_top_cuts_the_combination_of_the_full_lists():
    text = (
        "The Boston Tea Party angered Parliament. George Washington led the Continental Army. " * 3
    )
    assert extract(text, "union", top=2) == extract(text, "union")[:2]
