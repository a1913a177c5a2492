from hypothesis import given
from hypothesis import strategies as st

from extraction.document import Block, BlockKind, Document, Emphasis, Style
from extraction.segments import Mark, marked_blocks, parts


def spans_within(length):
    ends = st.integers(0, length)
    return st.tuples(ends, ends).map(sorted)


@st.composite
def marked_documents(draw):
    blocks = []
    for text in draw(st.lists(st.text("ab <&🌋", min_size=1, max_size=25), max_size=4)):
        styled = draw(st.lists(st.tuples(spans_within(len(text)), st.sampled_from(Style))))
        emphasis = tuple(Emphasis(*span, style) for span, style in styled[:3])
        blocks.append(Block(BlockKind.PARAGRAPH, text, emphasis=emphasis))
    document = Document(tuple(blocks))
    spans = draw(st.lists(st.tuples(spans_within(len(document.text)), st.integers(0, 3))))
    return document, [Mark(*span, label) for span, label in spans]


@given(marked_documents(), st.integers(1, 120))
def test_every_character_comes_back_once_with_its_own_marks(marked, size):
    document, marks = marked
    expected = [
        (
            character,
            {mark.label for mark in marks if mark.start <= start + place < mark.end},
            {style for low, high, style in block.emphasis if low <= place < high},
        )
        for block, start in zip(document.blocks, document.block_starts, strict=True)
        for place, character in enumerate(block.text)
    ]
    shown = [
        (character, set(segment.labels), segment.styles)
        for part in parts(document, size)
        for block in marked_blocks(document, marks, part)
        for segment in block.segments
        for character in segment.text
    ]
    assert shown == expected
    assert all(end - start <= size for start, end in parts(document, size))


def test_crossing_marks_open_and_close_once_each():
    document = Document.from_text("ocean heat transport")
    (block,) = marked_blocks(document, [Mark(0, 10, 0), Mark(6, 20, 1)], (0, 20))
    assert [segment[:4] for segment in block.segments] == [
        ("ocean ", (0,), (0,), ()),
        ("heat", (0, 1), (1,), (0,)),
        (" transport", (1,), (), (1,)),
    ]


def test_parts_end_between_blocks_or_else_between_words():
    paragraphs = Document(tuple(Block(BlockKind.PARAGRAPH, "one two") for _ in range(3)))
    assert parts(paragraphs, 23) == [(0, 18), (18, 25)]
    assert parts(Document.from_text("one two three four"), 10) == [(0, 8), (8, 18)]
