import re

import lxml.html
import pytest
from django.template.loader import render_to_string
from hypothesis import given
from hypothesis import strategies as st

from extraction.analysis import Analysis
from extraction.document import Block, BlockKind, Emphasis, Style
from extraction.document import Document as Content
from extraction.evaluation import Gold
from extraction.keywords import Keyword
from extraction.methods import METHODS
from viewer.lanes import lane_classes
from viewer.models import Collection, Document, Result
from viewer.services.reading.options import Options
from viewer.services.reading.reader import Reader

WORDS = ["ocean", "heat", "Model", "<b>", "R&D", "&amp;", "🌋", "Niño", "wind-power", '"', "C++"]
phrases = st.lists(st.sampled_from(WORDS), min_size=1, max_size=3).map(" ".join)


@pytest.fixture
def show(client):
    def get(document, suffix=""):
        response = client.get(f"/documents/{document.pk}/{suffix}")
        assert response.status_code == 200
        return lxml.html.fromstring(response.text)

    return get


@pytest.fixture
def page_of(make_collection):
    """One page, with `keywords` as the only stored results if they are given."""

    def make(body, subjects=(), **keywords):
        parts = {"subjects": subjects, "page.html": body}
        collection = make_collection({"object": parts}, methods=["textrank"])
        page = collection.documents.get(kind="page")
        if keywords:
            page.results.all().delete()
            for method, texts in keywords.items():
                ranked = [Keyword(text, 1) for text in texts]
                Result.of(page.pk, method, Result.OUTSIDE, ranked).save()
            Collection.objects.update(outside_methods={method: method for method in keywords})
        return page

    return make


def texts(tree, path):
    return [" ".join(element.text_content().split()) for element in tree.xpath(path)]


def row_named(tree, name):
    (row,) = tree.xpath("//tr[@data-row][th/a = $name]", name=name)
    return row


def gold_of(tree, subject):
    """The marked text of each of a subject's occurrences."""
    number, found = row_named(tree, subject).get("data-row"), []
    for mark in tree.xpath("//mark[@data-gold]"):
        if number in mark.getparent().get("data-opens").split():
            found.append("")
        if number in mark.get("data-gold").split():
            found[-1] += mark.text_content()
    return found


@given(st.lists(phrases, min_size=1, max_size=12), st.lists(phrases), st.lists(phrases), st.data())
def test_stripping_the_marks_gives_back_the_text(pieces, subjects, chosen, data):
    text = " ".join(pieces)
    start, end = sorted(data.draw(st.tuples(*[st.integers(0, len(text))] * 2)))
    block = Block(BlockKind.PARAGRAPH, text, emphasis=(Emphasis(start, end, Style.STRONG),))
    analysis = Analysis(Content((block, block)))
    keywords = {
        "a": [Keyword(each, 1) for each in pieces],
        "b": [Keyword(each, 1) for each in chosen],
    }
    gold = Gold(analysis.tokens, [*subjects, *pieces[:2]])
    reader = Reader(analysis, gold, keywords, {"a": "A", "b": "B"}, Options(top=None))
    html = render_to_string("reader/lesson.html", {"reader": reader, "part": reader.part()})
    paragraphs = lxml.html.fromstring(html).xpath("//article/p")
    assert [paragraph.text_content() for paragraph in paragraphs] == [text, text]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("🌋🌍 Lava cools into basalt columns.", {"basalt columns": ["basalt columns"]}),
        (
            "A &lt;table&gt; element has rows. R&amp;D likes the &lt;table&gt; element.",
            {"<table> element": ["<table> element"] * 2, "R&D": ["R&D"]},
        ),
        ("Wind power-Danish wind power exports .", {"wind power": ["Wind power", "wind power"]}),
        (
            "Carbon-14 decays. Carbon‑14 enters CO<sub>2</sub>.",
            {"Carbon-14": ["Carbon-14", "Carbon‑14"], "CO2": ["CO2"]},
        ),
        ("C++ has templates. C++ is not C# at all.", {"C++": ["C++"] * 2, "C#": ["C#"], "C": []}),
        ("DNA replication copies genes.", {"dna replication": ["DNA replication"]}),
        ("El Nin\u0303o warms. El Ni&ntilde;o ends.", {"El Niño": ["El Niño"] * 2}),
        ("Steam engines ran.", {"steam engine": ["Steam engines"], "team": []}),
    ],
)
def test_gold_covers_exactly_its_own_words(page_of, show, body, expected):
    tree = show(page_of(f"<p>{body}</p>", list(expected)))
    found = {subject: gold_of(tree, subject) for subject in expected}
    assert str(found).replace("n\u0303", "ñ") == str(expected)
    assert not tree.xpath("//article//table")


def test_crossing_subjects_are_told_apart_by_numbered_brackets(page_of, show):
    subjects = ["ocean heat", "heat transport", "transport model"]
    tree = show(page_of("<p>Map the <em>ocean heat</em> transport model.</p>", subjects, a=[]))
    assert [gold_of(tree, subject) for subject in subjects] == [[each] for each in subjects]
    drawn = "".join(
        mark.get("data-before", "") + mark.text_content() + mark.get("data-after", "")
        for mark in tree.xpath("//article//mark")
    )
    assert drawn == "1[ocean 2[heat]1 3[transport]2 model]3"


@pytest.fixture
def mills(page_of):
    return page_of(
        "<p>Steam engines powered cotton mills. Steam pressure drove the coal pumps.</p>",
        ["steam engine", "Industrial Revolution", "coal mine", "cotton mill"],
        first=["steam engines", "steam pressure", "coal pumps", "powered", "Textiles"],
        second=["cotton mills", "Steam engine"],
    )


def test_a_row_holds_each_methods_rank_and_a_subject_its_status(mills, show):
    tree = show(mills, "?show=first")
    assert texts(row_named(tree, "steam engine"), "td[position() > 1]") == ["1", "2"]
    assert row_named(tree, "steam engine").get("class") == "picked"
    assert row_named(tree, "cotton mill").get("class") is None
    assert texts(row_named(tree, "cotton mill"), ".//*[contains(@class, 'unless')]") == ["missed"]
    assert "not in the text" in texts(row_named(tree, "coal mine"), "td")[0]
    assert texts(tree, "//*[@class='concepts']//li/b") == ["Textiles"]


def test_the_talks_methods_and_learned_are_on_at_first_and_concepts_are_listed(collection, show):
    page = collection.documents.get(path="tea/1-stamps.html")
    tree = show(page)
    ticked = tree.xpath("//input[@name='show'][@checked]/@value")
    assert ticked == ["learned", "textrank", "wikify", "intersection", "union", "lcs"]
    concepts = "//li[contains(@data-concept, ':wikirank')][not(@hidden)]"
    assert tree.xpath(concepts)
    assert not show(page, "?compare=lcs").xpath(concepts)


def test_methods_differ_by_more_than_colour():
    looks = {method: tuple(lane_classes(method).split()) for method in [*METHODS, "yake"]}
    assert len(set(looks.values())) == len(looks)
    hues, strokes = zip(
        *(looks[each.id] for each in METHODS.values() if each.by_default), strict=True
    )
    assert len(set(hues)) == len(set(strokes)) == len(hues)


def test_the_address_holds_the_view(mills, show):
    def underlined(query):
        return texts(show(mills, query), "//u[not(contains(@class, 'off'))]")

    assert underlined("?top=1") == ["Steam engines", "cotton mills"]
    assert underlined("?top=1&show=second") == ["cotton mills"]
    assert underlined("?top=1&show=second&compare=first") == ["Steam engines"]
    assert underlined("?show=") == []
    assert underlined("?top=-3&part=x&compare=nobody") == underlined("")


def test_scores_follow_the_number_of_keywords(mills, show):
    def precision_recall_f(query):
        return texts(show(mills, query), "//tbody[@data-top]/tr[1]/td")[:3]

    assert precision_recall_f("") == ["20.0", "25.0", "22.2"]
    assert precision_recall_f("?top=2") == ["50.0", "25.0", "33.3"]


def test_errors_are_listed_by_kind(mills, show):
    sections = show(mills, "explanation/?method=first").xpath("//*[@class='outcomes']/section")
    assert {texts(each, "h3")[0]: texts(each, ".//b") for each in sections} == {
        "Hits · 1": ["steam engines"],
        "Over-generation · 1": ["steam pressure"],
        "Near misses · 1": ["coal pumps"],
        "Unrelated · 2": ["powered", "Textiles"],
    }


def test_the_word_graph_sizes_words_by_score_and_never_changes(page_of, show):
    page = page_of("<p>Ocean heat is rising. Ocean currents are slow. Ocean floors are deep.</p>")
    first, again = (show(page, "explanation/?method=textrank") for _ in range(2))
    words = first.xpath("//figure//text")
    sizes = [int(word.get("font-size")) for word in words]
    assert words[0][0].tail == "Ocean"
    assert sizes[0] > max(sizes[1:])
    assert len(first.xpath("//figure//line")) == 3
    assert first.xpath("//figure//@x") == again.xpath("//figure//@x")


def test_the_word_graph_leaves_out_the_empty_parts_of_compounds(page_of, show):
    page = page_of("<p>A hands-on lesson has a follow-up lesson on the 19th-century US.</p>")
    words = texts(show(page, "explanation/?method=textrank"), "//figure//text/title/..")
    drawn = {re.sub(r"^Score [\d.]+", "", word) for word in words}
    assert drawn == {"hands", "lesson", "follow", "century", "US"}


def test_a_graph_of_one_word_is_drawn(page_of, show):
    tree = show(page_of("<h1>Photosynthesis</h1>"), "explanation/?method=textrank")
    assert len(tree.xpath("//figure//text")) == 1


def test_reasons_and_articles_are_shown(collection, show, client):
    page = collection.documents.get(path="tea/2-tea.html")
    tree = show(page, "explanation/?method=wikify")
    (reason, *_), (link, *_) = texts(tree, "//p[@class='reasons']"), tree.xpath("//li//a/@href")
    assert "Wikipedia" in reason
    assert link.startswith("https://en.wikipedia.org/wiki/")
    assert reason in texts(show(page, "reasons/"), "//p[contains(@data-reasons, ':wikify')]")
    assert client.get(f"/documents/{page.pk}/explanation/?method=nobody").status_code == 404


@pytest.mark.parametrize(
    ("body", "flag"),
    [
        ('<img src="a.png"><script>var slides = 4;</script>', "No extractable text"),
        ("<h1>Photosynthesis</h1>", "Very little text"),
        ('<html lang="zh"><meta charset="utf-8"><p>光合作用把光能转化为化学能。', "Not in English"),
    ],
)
def test_unusual_pages_are_flagged(page_of, show, body, flag):
    assert texts(show(page_of(body, ["optics"])), "//*[@class='badge warning']") == [flag]


def test_repeated_text_is_dimmed_and_unmarked(make_collection, show):
    pages = {
        f"{n}.html": f"<p>Mitosis has phase number {'abcdefghij'[n]}.</p><div>Mitosis College</div>"
        for n in range(10)
    }
    collection = make_collection({"cells": pages | {"subjects": ["mitosis"]}}, methods=["textrank"])
    tree = show(collection.documents.get(path="cells/3.html"))
    assert texts(tree, "//article/*[@class='repeated']") == ["Mitosis College"]
    assert gold_of(tree, "mitosis") == ["Mitosis"]


def test_table_cells_keep_their_columns(page_of, show):
    rows = (
        "<tr><th>Act<th>Year<th>Tax</tr><tr><td>Tea<td><td>duty</tr><tr><td>Stamp<td>1765<td>paper"
    )
    tree = show(page_of(f"<p>Acts</p><table>{rows}</table>"))
    assert [texts(row, "td") for row in tree.xpath("//article//tr")] == [
        ["Act", "Year", "Tax"],
        ["Tea", "", "duty"],
        ["Stamp", "1765", "paper"],
    ]


def test_a_long_text_comes_in_parts_and_a_search_opens_the_right_one(page_of, show):
    paragraphs = [f"Survey site {n} records the slow retreat of the ice." for n in range(1000)]
    paragraphs[950] = "A moraine lies here."
    page = page_of("".join(f"<p>{each}</p>" for each in paragraphs), ["moraine"])
    first, second = show(page), show(page, "?find=moraines")
    assert texts(first, "//article/p") + texts(second, "//article/p") == paragraphs
    assert row_named(first, "moraine").get("data-next") == "?part=2&find=moraine"
    assert texts(second, "//*[@class='marked sought']") == ["moraine"]


def test_previous_and_next_cross_objects_and_keep_the_view(collection, show):
    pages = list(collection.documents.filter(kind="page"))
    assert show(pages[1], "?top=5&find=tea").xpath("//a[@rel='prev' or @rel='next']/@href") == [
        f"/documents/{pages[0].pk}/?top=5",
        f"/documents/{pages[2].pk}/?top=5",
    ]
    assert not show(pages[0]).xpath("//a[@rel='prev']")
    assert not show(pages[3]).xpath("//a[@rel='next']")


def test_a_failed_document_shows_its_cause_and_can_be_retried(mills, show, client):
    Document.objects.filter(pk=mills.pk).update(state="failed", error="It ran out of memory.")
    assert "It ran out of memory." in show(mills).text_content()
    assert client.get(f"/documents/{mills.pk}/state/")["HX-Refresh"] == "true"
    client.post(f"/documents/{mills.pk}/retry/")
    assert client.get(f"/documents/{mills.pk}/state/").status_code == 204
    assert "waiting" in show(mills).text_content()
