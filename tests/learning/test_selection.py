import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from extraction.evaluation import Gold, Subject
from extraction.learning.labels import label_terms
from extraction.learning.selection import choose
from extraction.learning.terms import find_terms
from extraction.text.tokens import tokenise

NO_ACRONYMS = (np.empty(0, np.intp), np.empty(0, np.intp))
SIX_TERMS = find_terms(tokenise("apple, brick, cloud, door, eagle, forest"))


@given(st.lists(st.floats(0.001, 0.999), min_size=6, max_size=6))
def test_the_natural_number_has_the_highest_expected_f(chances):
    def expected_f(count):
        return 2 * sum(sorted(chances, reverse=True)[:count]) / (count + sum(chances))

    natural = len(choose(SIX_TERMS, np.array(chances), NO_ACRONYMS, None))
    assert expected_f(natural) >= max(map(expected_f, range(1, 7))) - 1e-12


def labelled(text, *subjects):
    tokens = tokenise(text)
    terms = find_terms(tokens)
    return sorted(terms.spell(label_terms(terms, Gold(tokens, subjects)).nonzero()[0]))


def test_a_stem_labels_nothing_when_the_subject_itself_is_there():
    assert labelled("Social, social, socialism and socialization.", "socialization") == [
        "socialization"
    ]


def test_a_stem_labels_only_the_commonest_term():
    assert labelled("A connection, a connection and a connectivity.", "connecting") == [
        "connection"
    ]


def test_variants_and_benchmark_stems_are_labelled():
    text = "The gross domestic product (GDP) needs data analysis."
    assert labelled(text, "gross domestic product (GDP)") == ["GDP", "gross domestic product"]
    assert labelled(text, Subject("data analysi", stemmed=True)) == ["data analysis"]


def test_a_word_gives_way_to_its_phrase_unless_it_is_far_likelier():
    terms = find_terms(tokenise("They have basalt columns."))
    names = terms.spell(np.arange(len(terms)))

    def best(word):
        chances = {"basalt": word, "basalt columns": 0.2, "columns": 0.01}
        chosen = choose(terms, np.array([chances[name] for name in names]), NO_ACRONYMS, 1)
        return terms.spell(chosen)

    assert best(0.3) == ["basalt columns"]
    assert best(0.5) == ["basalt"]
