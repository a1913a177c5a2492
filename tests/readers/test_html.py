import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction.document import BlockKind, Style
from extraction.errors import UnreadableError
from extraction.readers import read_html
from extraction.readers.html import read_page
from extraction.readers.page_metadata import page_subjects


def outline(markup):
    return [(block.kind.value, block.level, block.text) for block in read_html(markup).blocks]


def test_blocks_are_typed():
    markup = """<h2>Tides<br>today</h2>Loose text<ul><li>Ebb<ol><li><p>Low</p></ol></ul>
        <figure><figcaption>A bay</figcaption></figure><pre>a\n  b<br>c</pre><p><code>x = 1</code>
        <table><tr><th>Port<th>Height<tr><td><td><p>2 m<p>at noon</table>"""
    assert outline(markup) == [
        ("heading", 2, "Tides today"),
        ("paragraph", 0, "Loose text"),
        ("list-item", 1, "Ebb"),
        ("list-item", 2, "Low"),
        ("caption", 0, "A bay"),
        ("code", 0, "a\n  b\nc"),
        ("code", 0, "x = 1"),
        ("table-cell", 0, "Port"),
        ("table-cell", 1, "Height"),
        ("table-cell", 1, "2 m\n\nat noon"),
    ]


def test_a_layout_table_holds_ordinary_blocks():
    markup = "<table><tr><td>Side<td><h1>Tides</h1><p>One</p>Two</table>"
    assert [kind for kind, *_ in outline(markup)] == ["paragraph", "heading", *["paragraph"] * 2]


def test_emphasis_is_measured_in_the_collapsed_text():
    (block,) = read_html("<p>🌋  The <b>Stamp</b> <dfn><i>Act</i> </dfn>failed").blocks
    spans = [(block.text[start:end], style) for start, end, style in block.emphasis]
    assert spans == [("Stamp Act", Style.STRONG), ("Act", Style.ITALIC)]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<p><span>Activ</span><font>ities</font> of CO<sub>2</sub>", "Activities of CO2"),
        ("<p>Precipi&shy;tation&nbsp;in El Nin\u0303o\x01", "Precipitation in El Niño"),
        ('<p>The war<sup><a href="#n1">1</a></sup> ended', "The war ended"),
        ("<p><span style='mso-list:Ignore'>·</span>Word<o:p></o:p><xml>x</xml>", "Word"),
        ("<nav>Home</nav><p>Text<script>a</script><style>b</style><footer>©</footer>", "Text"),
        ('<div id="menu"><a href="a">Home</a></div><div class="menu">Soup</div>', "Soup"),
        ("<nav><a href=a>Home</a><main>Unclosed</main>", "Home\n\nUnclosed"),
        ('<p>Text<div class="game js-hidden">%E9</div><p hidden>x</p>', "Text"),
        (f"<p>Text<div>{'%E9%B0' * 100}</div>", "Text"),
        ('<div style="display: none">Shown by a script</div>', "Shown by a script"),
        ("<frameset><frame src=a.htm><noframes>No frames</noframes></frameset>", ""),
        ('<html xmlns="http://www.w3.org/1999/xhtml"><title/><script src="a"/><p>Text', "Text"),
        ("<div>" * 5000 + "<b>" * 5000 + "Deep", "Deep"),
        ("<p>Lone \ud800", "Lone ?"),
        ("<span style='mso-list:\nIgnore'>§</span>A<i style='display:\nnone'>PAGEREF</i>", "A"),
        ('<p>War<a href="#_ftn1">[1]</a><a epub:type="noteref" href="n.xhtml">2</a>', "War"),
    ],
    ids=range(16),
)
def test_text_is_what_a_reader_sees(markup, text):
    assert read_html(markup).text == text


@pytest.mark.parametrize(
    ("declaration", "encoding", "text"),
    [
        ("", "utf-8", "café – “x”"),
        ("", "cp1252", "café – “x”"),
        ("", "utf-16", "café 光"),
        ('<meta charset="iso-8859-1">', "cp1252", "café – “x”"),
        ('<meta http-equiv="Content-Type" content="text/html; charset=koi8-r">', "koi8-r", "мир"),
        ('<?xml version="1.0" encoding="ISO-8859-7"?>', "iso-8859-7", "νερό"),
        ('<?xml version="1.0" encoding="unheard-of"?>', "utf-8", "café"),
    ],
)
def test_encodings(declaration, encoding, text):
    assert read_html(f"{declaration}<p>{text}".encode(encoding)).text == text


@pytest.mark.parametrize("content", [bytes(range(256)), b"\x89PNG\r\n\x1a\n\0\0\0\r", b"%PDF-1.4"])
def test_binary_data_is_refused(content):
    with pytest.raises(UnreadableError, match="binary"):
        read_html(content)


def test_a_picture_credit_is_a_block_of_its_own():
    blocks = read_html("<figcaption>A <i>bay</i>. (credit a: NASA (JPL))</figcaption>").blocks
    assert [block.text for block in blocks] == ["A bay.", "(credit a: NASA (JPL))"]


def test_a_page_states_its_subjects_in_three_ways():
    page = read_page("""
        <meta name="dc.Subject" content="Brown, Ada; Moon"><meta name="DC.subject" content="Moon">
        <meta name="DC.subject" scheme="DDC" content="551"><meta name=KEYWORDS content="moon, ebb">
        <script type="application/ld+json">{broken</script>
        <script type="application/ld+json">{"@graph": [{"keywords": "bay, gulf"},
            {"keywords": ["Paris, Texas", {"name": "flow"}, 3]}]}</script>""")
    assert [(subject.text, subject.field) for subject in page_subjects(page, "a.html")] == [
        ("Brown, Ada", "meta dc.Subject"),
        ("Moon", "meta dc.Subject"),
        ("Moon", "meta DC.subject"),
        ("ebb", "meta keywords"),
        *((text, "JSON-LD keywords") for text in ("bay", "gulf", "Paris, Texas", "flow")),
    ]


_TAGS = "p b i code li ul td tr table h2 br div span figcaption".split()
_PIECES = ["tide", "é", "🌍", " ", "\n", *(f"<{end}{tag}>" for tag in _TAGS for end in ("", "/"))]


@given(st.lists(st.sampled_from(_PIECES), max_size=60))
def test_any_nesting_keeps_every_word_and_exact_emphasis(pieces):
    document = read_html("".join(pieces))
    assert sorted("".join(document.text.split())) == sorted(
        "".join(piece.strip() for piece in pieces if "<" not in piece)
    )
    for block in document.blocks:
        assert block.kind is BlockKind.CODE or block.text == block.text.strip()
        for start, end, _ in block.emphasis:
            assert len(block.text[start:end].strip()) == end - start > 0


def test_subjects_are_read_from_older_and_sloppier_tags():
    page = read_page("""<META HTTP-EQUIV="Keywords" CONTENT="ebb, flow">
        <script type="application/ld+json">//<![CDATA[
        {"description": "two
        lines", "keywords": "bay"}
        //]]></script>""")
    assert [subject.text for subject in page_subjects(page, "a.html")] == ["ebb", "flow", "bay"]


LESSON = """The Stamp Act of 1765 taxed newspapers, almanacs and
legal papers (even "playing cards"). Colonists didn't accept it."""


def test_a_lesson_written_in_pre_is_prose_but_its_code_is_not():
    assert outline(f"<h1>Taxes</h1><pre>STAMPS\n \n{LESSON}\n\n  tax = rate(paper);</pre>") == [
        ("heading", 1, "Taxes"),
        ("paragraph", 0, "STAMPS"),
        ("paragraph", 0, LESSON.replace("\n", " ")),
        ("code", 0, "  tax = rate(paper);"),
    ]


@pytest.mark.parametrize(
    "markup",
    [
        "<pre># Add up the taxes on every paper.\n# Return the total.\nimport taxes</pre>",
        '<pre>print("Taxes are due today. Pay them all at the door.")</pre>',
        "<pre>SELECT name, rate FROM taxes\nWHERE year IS NULL</pre>",
        f"<p>{LESSON * 2}<pre>This licence covers the whole book.</pre>",
    ],
)
def test_other_pre_text_stays_code(markup):
    assert outline(markup)[-1][0] == "code"


def test_hidden_slides_are_read_when_they_are_most_of_the_lesson():
    slides = f'<div style="display:none"><p>{LESSON}</div>' * 3
    data = '<div hidden>{"answer": 42}</div>'
    text = read_html(f"<h1>Taxes</h1>{slides}{data}").text
    assert (text.count("Stamp Act"), "answer" in text) == (3, False)
    assert "Stamp Act" not in read_html(f"<p>{'Tea is taxed. ' * 40}{slides}").text
