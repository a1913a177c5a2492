import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction.text.matching import find, phrase_keys, phrase_list, subject_variants
from extraction.text.tokens import tokenise


def found(phrase, text):
    return [text[start:end] for start, end in find(tokenise(text), [phrase])[0]]


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("steam engine", "Steam Engines"),
        ("dna replication", "DNA replication"),
        ("wind power", "wind-power"),
        ("Carbon-14", "carbon‑14"),
        ("workers' rights", "worker rights"),
        ("Dunmore’s Proclamation", "Dunmore's proclamation"),
        ("colony", "colonies"),
        ("minuteman", "minutemen"),
        ("hypothesis", "hypotheses"),
        ("lens", "lenses"),
        ("CPU", "CPUs"),
        ("U.S.", "US"),
        ("Tea Act", "TEA ACT"),
        ("CO2", "CO₂"),
        ("El Niño", "El Nin\u0303o"),
        ("precipitation patterns", "Precipi\u00adtation\u00a0patterns"),
    ],
)
def test_same_phrase(left, right):
    assert len(set(phrase_keys([left, right]))) == 1


@pytest.mark.parametrize(
    "phrases",
    [
        ["US", "us"],
        ["WHO", "who"],
        ["AIDS", "aids"],
        ["C", "C++", "C#"],
        ["social", "socialism"],
        ["economic", "economics"],
        ["HTTP", "HTTPS"],
        ["James", "jam"],
        ["heat transport", "transport heat"],
    ],
)
def test_different_phrases(phrases):
    assert len(set(phrase_keys(phrases))) == len(phrases)


def test_only_the_stemmed_level_joins_derived_words():
    keys = phrase_list(["social networks", "socialism networking", "social work"]).stemmed().keys
    assert keys[0] == keys[1] != keys[2]


def test_offsets_count_code_points():
    assert find(tokenise("🌋🌍 Lava cools into basalt columns."), ["basalt columns"]) == [
        ((19, 33),)
    ]


@pytest.mark.parametrize(
    ("phrase", "text", "expected"),
    [
        ("team", "Steam engines", []),
        ("wind power", "Wind power-Danish wind power exports .", ["Wind power", "wind power"]),
        ("<table> element", "The <table> element. A table element.", ["<table> element"]),
        ("Britain", "Britain's navy", ["Britain"]),
        ("tea act", "They drank tea. Act now. More tea\n\nact", []),
        ("tea act", "THE TEA ACT OF 1773", ["TEA ACT"]),
        ("", "anything", []),
        ("tea", "", []),
    ],
)
def test_occurrences(phrase, text, expected):
    assert found(phrase, text) == expected


SENTENCE = st.lists(st.sampled_from(["tea", "act", "tax", ","]), max_size=25)


@given(SENTENCE, st.lists(SENTENCE.map(lambda words: words[:3]), max_size=6))
def test_find_agrees_with_a_plain_scan(words, phrases):
    def scan(phrase):
        places = (i for i in range(len(words)) if phrase and words[i : i + len(phrase)] == phrase)
        starts = [sum(len(word) + 1 for word in words[:i]) for i in places]
        return tuple((start, start + len(" ".join(phrase))) for start in starts)

    tokens = tokenise(" ".join(words))
    assert find(tokens, [" ".join(phrase) for phrase in phrases]) == list(map(scan, phrases))


@given(st.lists(st.text(), max_size=5))
def test_a_phrase_has_the_same_key_in_any_company(phrases):
    assert phrase_keys(phrases) == [phrase_keys([phrase])[0] for phrase in phrases]


@pytest.mark.parametrize(
    ("subject", "others"),
    [
        ("the gross domestic product (GDP)", ["gross domestic product", "GDP"]),
        ("Mercury (planet)", ["Mercury"]),
        ("United States -- History", ["United States"]),
        ("Tides", []),
    ],
)
def test_subject_variants(subject, others):
    assert subject_variants(subject) == [subject, *others]


def test_many_phrases_that_start_alike_are_not_each_tried_everywhere():
    phrases = [f"ridge R{number}" for number in range(3000)]
    tokens = tokenise(". ".join(phrases))
    tracemalloc.start()
    spans = find(tokens, phrases)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert [len(found) for found in spans] == [1] * 3000
    assert peak < 3000 * 3000  # less than a byte for each pair
