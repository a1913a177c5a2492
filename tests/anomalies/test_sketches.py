import random

from hypothesis import given
from hypothesis import strategies as st

from extraction.anomalies.sketches import near_duplicates, sketch
from extraction.text.tokens import tokenise


def words(count, seed):
    rng = random.Random(seed)
    return ["".join(rng.choices("bcdfghklmnprt", k=7)) for _ in range(count)]


def clusters(texts):
    return near_duplicates(b"".join(sketch(tokenise(text)) for text in texts))


def test_case_punctuation_and_numbers_make_no_difference():
    texts = ["The flash cards: 7", "the old maps", "the flash cards 8.", "Lava"]
    assert clusters(texts) == [[0, 2]]


def test_a_text_without_words_has_no_sketch():
    assert sketch(tokenise(" -- ! ")) == b""
    assert near_duplicates(b"") == []


@given(st.integers(100, 3000), st.integers())
def test_one_word_in_fifty_may_change_but_not_half_of_the_text(length, seed):
    text = words(length, seed)
    edited = ["changed" if n % 50 == 25 else word for n, word in enumerate(text)]
    half = text[: length // 2] + words(length // 2, f"other {seed}")
    assert clusters(map(" ".join, (text, half, edited))) == [[0, 2]]


@given(st.lists(st.integers(0, 12), max_size=40))
def test_copies_are_grouped_exactly(originals):
    places = {}
    for place, original in enumerate(originals):
        places.setdefault(original, []).append(place)
    texts = [" ".join(words(1 + original, original)) for original in originals]
    assert clusters(texts) == [group for group in places.values() if len(group) > 1]


def test_a_chain_of_small_edits_is_one_cluster():
    text = words(400, 1)
    drafts = [" ".join(text[start : start + 200]) for start in range(0, 200, 5)]
    random.Random(1).shuffle(drafts)
    assert clusters(drafts) == [list(range(40))]
