import numpy as np
import pytest

from extraction.analysis import Analysis
from extraction.document import Document
from extraction.evaluation import Gold
from extraction.learning.adapting.correction import fit_adaptation
from extraction.learning.adapting.lessons import Example, prepare
from extraction.learning.closer_cues import CLOSER_CUE_COUNT
from extraction.learning.cues import CUE_COUNT
from extraction.learning.description import describe, look_closer
from extraction.learning.model import built_in_model
from extraction.learning.ranking import Ranking
from extraction.readers import read_html
from tests.learning.conftest import NOUNS

CROWD = " ".join(f"The {a} {b} is here." for a in NOUNS for b in NOUNS[:15] if a != b)


def close_look(text):
    quick = describe(Analysis(Document.from_text(text)))
    return look_closer(quick, np.arange(len(quick.terms)))


def own_cues(found, row):
    first = found.inputs.first_mentions[row]
    return found.inputs.cues[:, first : first + found.inputs.counts[row]]


def test_a_term_looks_the_same_whichever_others_are_shortlisted():
    text = f"Tides\n\nA spring tide, a very high tide, is rare. {CROWD} A tide table (TT) helps."
    everything = close_look(text)
    chosen = np.arange(len(everything.terms))[::3]
    some = look_closer(describe(Analysis(Document.from_text(text))), chosen)
    assert some.inputs.features == pytest.approx(everything.inputs.features[chosen])
    for row, term in enumerate(chosen):
        assert np.array_equal(own_cues(some, row), own_cues(everything, term))


def explanation(text):
    found = close_look(text)
    cues = own_cues(found, found.terms.spell(np.arange(len(found.terms))).index("clan"))
    further = cues[cues >= CUE_COUNT]
    assert further.max() < CLOSER_CUE_COUNT
    return further[:2].tolist()


def test_an_explanation_is_found_past_quotes_and_brackets():
    plain = explanation("They had a clan, a small group of families.")
    assert explanation("They had a “clan” (from Gaelic), a group of families.") == plain
    assert explanation("They had a clan, and a small group of families.") != plain
    assert explanation("They had a clan") != plain


def test_a_bold_term_is_never_sifted_out():
    def found(last):
        page = read_html(f"<p>{CROWD} They all got {last} from it.</p>")
        terms = Ranking(describe(Analysis(page)), built_in_model()).terms
        return terms.spell(np.arange(len(terms)))

    assert "things" not in found("things")
    assert "things" in found("<b>things</b>")


def test_a_collections_own_model_ranks_a_longer_shortlist():
    analysis = Analysis(Document.from_text(CROWD))
    lessons = prepare(Example(name, analysis, Gold(analysis.tokens, NOUNS)) for name in "ab")
    adaptation = fit_adaptation(lessons, {"a": 0, "b": 1})
    assert len(Ranking(describe(analysis), built_in_model()).terms) == 200
    assert len(Ranking(describe(analysis), built_in_model(), adaptation).terms) == 500


def test_a_very_long_texts_shortlist_stops_growing():
    text = " ".join(f"The {a} {b} {c} is here." for a in NOUNS for b in NOUNS for c in NOUNS[:8])
    assert (
        len(Ranking(describe(Analysis(Document.from_text(text))), built_in_model()).terms) == 2000
    )


def test_a_list_goes_on_past_the_shortlist_and_keeps_its_beginning(learned):
    page = Document.from_text(CROWD)
    few, many = learned(page, top=100), learned(page, top=500, explain=True)
    assert len(many) == 500
    assert [keyword.text for keyword in many[:100]] == [keyword.text for keyword in few]
    scores = [keyword.score for keyword in many]
    assert scores == sorted(scores, reverse=True)


def test_blocking_the_whole_shortlist_leaves_other_keywords(learned):
    page = Document.from_text(CROWD)
    blocked = tuple(keyword.text for keyword in learned(page, top=250))
    assert len(learned(page, top=10, blocked=blocked)) == 10
