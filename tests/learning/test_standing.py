import numpy as np
import pytest

from extraction.analysis import Analysis
from extraction.document import Document
from extraction.learning import description
from extraction.learning.features.standing import genre, rivals, sections

FILLER = "It is what it is and so it was. " * 120  # 1,200 tokens, and no term


@pytest.fixture
def features(monkeypatch):
    def of(part, text):
        monkeypatch.setitem(description._PARTS, description.Length.LONG, (part,))
        found = description.describe(Analysis(Document.from_text(text)))
        assert found.inputs.features.shape[1] == len(part.evidence)
        names = found.terms.spell(np.arange(len(found.terms)))
        return dict(zip(names, found.inputs.features, strict=True))

    return of


def test_mentions_are_counted_in_the_introduction_and_at_the_end(features):
    rows = features(sections, f"A comet and a comet. {FILLER} A comet and a moon.")
    assert np.expm1(rows["comet"][11:13]) == pytest.approx([2, 1])
    assert np.expm1(rows["moon"][11:13]) == pytest.approx([0, 1])


def test_words_and_phrases_are_ranked_together_and_apart(features):
    text = "A comet. " * 4 + "A moon. " * 3 + "A dust cloud. " * 2 + FILLER
    rows = features(rivals, text)
    assert np.expm1(rows["moon"][7:9]) == pytest.approx([1, 1])
    assert np.expm1(rows["dust cloud"][7:9]) == pytest.approx([2, 0])


def test_genre_is_told_by_pronouns_and_citations(features):
    paper = features(genre, f"We saw a comet [3]. {FILLER}")["comet"]
    lesson = features(genre, f"You saw a comet. {FILLER}")["comet"]
    assert (paper[:3] > 0).tolist() == [True, False, True]
    assert (lesson[:3] > 0).tolist() == [False, True, False]
