import numpy as np
import pytest

from extraction.analysis import Analysis
from extraction.document import Block, BlockKind, Document
from extraction.learning.description import describe
from extraction.learning.features.standing import genre, places, rivals, sections
from extraction.readers import read_html

FILLER = "It is what it is and so it was. " * 120  # 1,200 tokens, and no term


@pytest.fixture
def features():
    def of(part, text):
        document = text if isinstance(text, Document) else Document.from_text(text)
        study = describe(Analysis(document)).study
        rows = np.concatenate(part.compute(study)).T
        assert rows.shape[1] == len(part.evidence)
        return dict(zip(study.terms.spell(np.arange(len(rows))), rows, strict=True))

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


def test_mentions_are_counted_by_heading_and_by_page(features):
    first = read_html("<h1>Sky</h1><h2>Objectives</h2><p>A comet.</p><h2>Ice</h2><p>A comet.</p>")
    second = read_html("<h1>Ground</h1><p>A comet and a moon.</p>")
    summary = Block(BlockKind.HEADING, "Section Summary", 2, repeated=True)
    closing = Document((summary, Block(BlockKind.PARAGRAPH, "A moon and a moon.")))
    rows = features(places, Document.joined([first, second, closing]))
    assert np.expm1(rows["comet"][:2]) == pytest.approx([0, 1])  # in a summary; in objectives
    assert np.expm1(rows["moon"][:2]) == pytest.approx([2, 0])
    # Its pages, the most mentions on one, and those on the first
    assert np.exp(rows["comet"][7:10]) == pytest.approx([2, 2, 2])
    assert np.exp(rows["moon"][7:10]) == pytest.approx([1, 3, 3])
