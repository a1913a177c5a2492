"""Each metric against the example that docs/scores.md works out, and at the edges."""

import pytest

from extraction.evaluation import METRICS, Gold, Outcome, Subject, assess, evaluate
from extraction.text.tokens import tokenise

# Twelve distinct words that are not function words.
TEXT = "The Stamp Act angered Boston merchants. Colonial boycotts hurt British trade and tea sales."
SUBJECTS = ["Stamp Act", "boycott", "British trade", "American Revolution"]
KEYWORDS = ["Stamp Act", "Colonial boycotts", "Stamp", "trade", "tea sales"]


def gold(text=TEXT, subjects=SUBJECTS):
    return Gold(tokenise(text), subjects)


def counts(text, subjects, keywords, **switches):
    return evaluate(gold(text, subjects), {"m": keywords}).at("m", **switches)


def metrics(*document, **switches):
    counted = counts(*document, **switches)
    return {metric.id: metric.of(counted) for metric in METRICS.values()}


def test_the_worked_example():
    assert metrics(TEXT, SUBJECTS, KEYWORDS) == pytest.approx(
        {
            "precision": 1 / 5,
            "recall": 1 / 4,
            "f": 2 / 9,
            "relative_recall": 1 / 3,
            "key_precision_1": 2 / 5,
            "key_precision_2": 3 / 5,
            "word_precision": 4 / 7,
            "word_recall": 4 / 5,
            "word_f": 8 / 12,
            "word_accuracy": 8 / 12,
            "word_error": 4 / 12,
        }
    )


def test_error_kinds_and_subjects_of_the_worked_example():
    assessment = assess(gold(), {"m": KEYWORDS})
    assert assessment.outcomes["m"] == [
        "hit", "near miss", "over-generation", "near miss", "unrelated",
    ]  # fmt: skip
    statuses = [subject.status for subject in assessment.subjects]
    assert statuses == ["found", "missed", "missed", "not in the text"]
    counted = assessment.counts["m"]
    assert (counted.over_generation, counted.near_misses, counted.unrelated) == (1, 2, 1)


def test_over_generation_needs_the_right_keyword_within_the_cut():
    keywords = {"m": ["Stamp", "Stamp Act"]}
    assert assess(gold(), keywords, top=1).outcomes["m"] == [Outcome.NEAR_MISS]
    assert assess(gold(), keywords, top=2).outcomes["m"] == [Outcome.OVER_GENERATION, Outcome.HIT]


def test_a_shared_function_word_relates_nothing():
    assessment = assess(gold("Birth of Venus", ["Birth of Venus"]), {"m": ["House of Lords"]})
    assert assessment.outcomes["m"] == [Outcome.UNRELATED]


def test_present_and_absent_subjects():
    document = (
        "Steam engines powered cotton mills.",
        ["steam engine", "Industrial Revolution", "team"],
        ["steam engines", "cotton mills"],
    )
    scores = metrics(*document, stemmed=True, top=5)
    assert [scores[name] for name in ("precision", "recall", "f", "relative_recall")] == [
        1 / 2, 1 / 3, 0.4, 1,
    ]  # fmt: skip
    assert metrics(*document, in_text=True)["recall"] == 1


def test_no_keywords_scores_zero():
    scores = metrics("It is what it is, and so it was.", ["grammar"], [])
    assert (scores["precision"], scores["recall"], scores["f"]) == (0, 0, 0)
    assert scores["relative_recall"] is None


@pytest.mark.parametrize(("text", "subjects"), [(TEXT, []), ("", SUBJECTS), (TEXT, ["--", ""])])
def test_no_gold_or_no_text_is_undefined(text, subjects):
    assert set(metrics(text, subjects, KEYWORDS).values()) == {None}


def test_repeated_subjects_count_once():
    subjects = ["Volcanoes", "Volcanoes", "volcanoes ", "Magma"]
    assert counts("Volcanoes release magma.", subjects, []).subjects == 2


def test_symbols_keep_subjects_apart():
    assessment = assess(gold("C++ differs from C#.", ["C++", "C#", "C"]), {"m": ["C#"]})
    assert [each.status for each in assessment.subjects] == ["missed", "found", "not in the text"]


def test_stems_match_only_when_asked():
    document = ("Social reform and socialism.", ["socialism"], ["Social"])
    assert (counts(*document).hits, counts(*document, stemmed=True).hits) == (0, 1)


def test_repeated_keywords_are_dropped_before_the_cut():
    assessment = assess(gold(), {"m": ["tea sale", "Tea sales", "boycotts", "trade"]}, top=2)
    assert assessment.outcomes["m"] == [Outcome.UNRELATED, Outcome.REPEAT, Outcome.HIT]
    assert assessment.subjects[1].found_by == {"m": 2}


def test_a_subject_is_found_once_by_any_variant():
    counted = counts(
        "GDP is gross domestic product.",
        ["gross domestic product (GDP)", Subject("output", variants=("product",))],
        ["GDP", "gross domestic product", "product"],
    )
    assert (counted.hits, counted.keywords, counted.subjects_in_text) == (2, 3, 2)


@pytest.mark.parametrize("stemmed", [False, True])
def test_stemmed_gold_is_not_stemmed_again(stemmed):
    # Porter turns "database" into "databas", and that into "databa".
    subjects = [Subject("databas-driven site", stemmed=True), Subject("queri", stemmed=True)]
    text = "Database-driven sites answer queries."
    assessment = assess(gold(text, subjects), {"m": ["Database-driven sites"]}, stemmed=stemmed)
    assert [each.status for each in assessment.subjects] == ["found", "missed"]
    assert assessment.subjects[0].spans == ((0, 21),)
