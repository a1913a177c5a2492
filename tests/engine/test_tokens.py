from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction.document import Block, BlockKind, Document
from extraction.text import chunks
from extraction.text.tags import Tag
from extraction.text.tokens import tokenise

TRICKY_TEXT = st.text(
    st.sampled_from("aAsS1 .-'’&+#,\n\t\u00a0\u00ad\u0303_é光🌋\ud800"), max_size=60
)


def words(text):
    tokens = tokenise(text)
    return [
        text[start:end]
        for start, end in zip(
            tokens.starts[tokens.is_word], tokens.ends[tokens.is_word], strict=True
        )
    ]


def tag_of(word, sentence):
    tokens = tokenise(sentence)
    return Tag(tokens.tags[tokens.starts == sentence.index(word)][0])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("C++ differs from C#.", ["C++", "differs", "from", "C#"]),
        ("a+b", ["a", "b"]),
        ("R&D costs 1,000.50", ["R&D", "costs", "1,000.50"]),
        ("Carbon‑14 and Kansas–Nebraska", ["Carbon", "14", "and", "Kansas", "Nebraska"]),
        ("the U.S. Army's O'Neill", ["the", "U.S.", "Army", "O'Neill"]),
        ("Node.js ends.Next", ["Node.js", "ends", "Next"]),
        ("El Nin\u0303o", ["El", "Nin\u0303o"]),
        ("one\u00a0two\tthree  four", ["one", "two", "three", "four"]),
    ],
)
def test_words(text, expected):
    assert words(text) == expected


def test_sentences_end_at_full_stops_and_blank_lines_but_not_at_initials():
    tokens = tokenise("John F. Kennedy won. Dr. King\nspoke\n\nLater")
    assert tokens.sentences[tokens.is_word].tolist() == [0, 0, 0, 0, 1, 1, 1, 2]


@pytest.mark.parametrize(
    ("word", "sentence", "expected"),
    [
        ("search", "we search the archive", Tag.VERB),
        ("search", "the search failed", Tag.NOUN),
        ("model", "we can model rain", Tag.VERB),
        ("distributed", "a distributed system", Tag.ADJECTIVE),
        ("mining", "data mining is new", Tag.NOUN),
        ("Act", "the Tea Act passed", Tag.PROPER),
        ("zorblat", "a zorblat fell", Tag.NOUN),
    ],
)
def test_tags_follow_their_context(word, sentence, expected):
    assert tag_of(word, sentence) is expected


@given(st.one_of(TRICKY_TEXT, st.text()))
def test_tokens_are_ordered_slices_that_leave_out_no_letter(text):
    tokens = tokenise(text)
    assert np.all(tokens.starts <= tokens.ends)
    assert np.all(tokens.ends[:-1] <= tokens.starts[1:])
    assert np.all(tokens.ends <= len(text))
    covered = {
        i for start, end in zip(tokens.starts, tokens.ends, strict=True) for i in range(start, end)
    }
    # A possessive's "s" is the only letter that belongs to no token.
    assert {text[i] for i in range(len(text)) if i not in covered and text[i].isalnum()} <= {
        "s",
        "S",
    }


def test_prose_hides_code_and_repeated_blocks_and_keeps_offsets():
    document = Document(
        (
            Block(BlockKind.PARAGRAPH, "Course home", repeated=True),
            Block(BlockKind.CODE, "print(magma)"),
            Block(BlockKind.PARAGRAPH, "Lava cools"),
        )
    )
    assert words(document.prose) == ["Lava", "cools"]
    assert document.prose.index("Lava") == document.text.index("Lava") == document.block_starts[2]


@given(st.text(st.sampled_from("aDrSv.,:)é-\n\t"), max_size=9))
def test_the_short_cut_for_plain_words_agrees_with_the_pattern(chunk):
    assert chunks.chunk_records(chunk) == chunks._records_by_pattern(chunk)


@given(TRICKY_TEXT, st.integers(0, 9))
def test_a_text_read_in_pieces_has_the_records_of_its_chunks(text, piece):
    with patch.object(chunks, "_PIECE", piece):
        records = chunks.text_records(text)
    assert records.tobytes() == b"".join(map(chunks._records_by_pattern, text.split(" ")))
