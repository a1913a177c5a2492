import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from extraction import frequencies
from extraction.document import Document
from extraction.frequencies import CollectionFrequencies
from extraction.text.matching import phrase_list

TEXTS = [
    ["The cell wall. A cell wall.", "The cell wall is thick."],
    ["A cell wall, and a nucleus."],
    ["Tides."],
    ["Rivers.", ""],
    ["Clouds."],
]
OBJECTS = [[Document.from_text(text) for text in pages] for pages in TEXTS]


def keys(*phrases):
    return phrase_list(phrases).keys


def test_words_are_counted_by_page_across_merges(monkeypatch):
    monkeypatch.setattr(frequencies, "_PAGES_BETWEEN_MERGES", 2)
    counted = CollectionFrequencies.from_bytes(CollectionFrequencies.count(OBJECTS).to_bytes())
    assert counted.pages == 7
    assert counted.pages_with(keys("cells", "tide", "moon")).tolist() == [3, 1, 0]


def test_a_counted_document_is_not_counted_twice():
    use = CollectionFrequencies.count(OBJECTS).use_of(
        keys("cell wall", "nucleus"), np.array([1, 1])
    )
    assert np.array(use).T.tolist() == [[4, 2, 3], [1, 1, 1]]


def test_a_document_that_came_later_is_added():
    use = CollectionFrequencies.count(OBJECTS).use_of(keys("cell wall", "moon"), np.array([5, 2]))
    assert np.array(use).T.tolist() == [[9, 3, 5], [2, 1, 2]]


def test_an_empty_collection_knows_nothing():
    counted = CollectionFrequencies.count([])
    assert counted.pages_with(keys("cell")).tolist() == [0]
    assert counted.use_of(keys("cell"), np.array([2])).mentions.tolist() == [2]


def test_the_sample_is_bounded_and_the_same_in_any_order(monkeypatch):
    monkeypatch.setattr(frequencies, "_SAMPLE_CHARACTERS", 60)
    expected = CollectionFrequencies.count(OBJECTS)
    assert 0 < expected.sampled_objects < len(OBJECTS)

    @given(st.permutations(OBJECTS))
    def check(objects):
        counted = CollectionFrequencies.count(pages[::-1] for pages in objects)
        for name in ("word_keys", "word_pages", "phrase_keys", "phrase_use"):
            assert np.array_equal(getattr(counted, name), getattr(expected, name))

    check()


def test_mentions_are_split_into_those_before_an_object_and_after():
    texts = ["A tide. A moon.", "A tide, a tide. A sun.", "A tide. A moon, a moon, a moon. A sun."]
    counted = CollectionFrequencies.count([Document.from_text(text)] for text in texts)
    counted = CollectionFrequencies.from_bytes(counted.to_bytes())

    def around(**counts):
        own = np.array(list(counts.values()))
        return counted.before_and_after(keys(*counts), own).T.tolist()

    assert around(tide=1, moon=1) == [[0, 3], [0, 3]]
    assert around(tide=2, sun=1) == [[1, 1], [0, 1]]
    assert around(tide=1, moon=3, sun=1) == [[3, 0], [1, 0], [1, 0]]
    assert around(tide=9, comet=1) == [[4, 0], [0, 0]]  # an object that came later
