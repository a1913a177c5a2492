import math
import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction import extract
from extraction.analysis import Analysis, Context
from extraction.document import Document
from extraction.frequencies import CollectionFrequencies
from extraction.methods.learned import LEARNED
from extraction.readers import read_html

LESSON = """<h1>How rivers shape the land</h1>
<p>A river carries sand and mud from the hills to the sea. On flat ground it swings from side to
side in wide loops. When a loop is cut off from the river, it leaves a curved pool called an oxbow
lake. Farmers like the soil near the {bank}, because floods spread fresh mud over it.</p>
<p>At the coast the water slows down and drops its load. Ships must then follow a narrow channel,
and towns spend money every year to keep that channel open.</p>"""


def texts(keywords):
    return [keyword.text for keyword in keywords]


def scores(keywords):
    return {keyword.text: keyword.score for keyword in keywords}


def lesson(bank="river bank", repeats=1):
    return Document.joined([read_html(LESSON.format(bank=bank))] * repeats)


def test_it_is_the_default_method():
    text = lesson().text
    assert extract(text) == extract(text, "learned") != extract(text, "textrank")


@pytest.mark.parametrize("repeats", [1, 5], ids=["short", "long"])
def test_a_defined_term_beats_more_frequent_words(learned, repeats):
    assert "oxbow lake" in texts(learned(lesson(repeats=repeats), top=2))


@pytest.mark.parametrize(
    ("text", "wanted", "unwanted"),
    [
        ("Photosynthesis", {"Photosynthesis"}, set()),
        ("Carbon-14 dating measures decay. Carbon‑14 enters CO2.", {"CO2"}, {"14", "2", "Carbon"}),
        ("This course teaches C++. C++ differs from C# in memory.", {"C++", "C#"}, {"C"}),
        (
            "DNA replication is slow. DNA replication depends on pH.",
            {"DNA replication", "pH"},
            {"ph"},
        ),
        ("The law of demand is simple. We apply the law of demand.", {"law of demand"}, {"law of"}),
        ("Volcanoes release magma.", {"magma"}, {"Volcanoes release magma"}),
        ("Enzymes speed chemical reactions.", {"chemical reactions"}, {"Enzymes speed chemical"}),
        ("Lava cools into basalt columns.", {"basalt columns"}, {"basalt", "columns"}),
        ("The sales tax is high.", {"sales tax"}, set()),
    ],
)
def test_phrases_are_whole_and_spelled_as_written(text, wanted, unwanted):
    found = set(texts(extract(text, top=20)))
    assert wanted <= found
    assert not unwanted & found


@pytest.mark.parametrize("text", ["", " \n\n ", "It is what it is, and so it was.", "14 2 1999."])
def test_text_without_terms_has_no_keywords(text):
    assert extract(text) == []


@pytest.mark.parametrize(
    "defined", ["gross domestic product (GDP)", "GDP (gross domestic product)"]
)
def test_an_acronym_and_its_expansion_are_one_keyword(defined):
    text = f"Output is measured as {defined}. GDP rose, so gross domestic product is high."
    found = texts(extract(text, top=50))
    assert found.count("GDP") + found.count("gross domestic product") == 1


def test_brackets_that_do_not_abbreviate_join_nothing():
    found = texts(extract("Output is measured by the statistics office (GDP).", top=50))
    assert {"GDP", "statistics office"} <= set(found)


def test_a_part_that_never_stands_alone_is_not_kept_beside_the_whole():
    found = texts(extract("Ocean heat transport is slow. We study ocean heat transport.", top=50))
    assert [text for text in found if "heat" in text] == ["ocean heat transport"]


def test_a_part_that_mostly_stands_alone_is_kept():
    text = "Hair is dead. Hair is thin. Hair is strong. It grows in the hair follicle."
    assert {"hair", "hair follicle"} <= {text.lower() for text in texts(extract(text, top=50))}


@pytest.mark.parametrize("marked", ["<b>{}</b>", "<strong>{},</strong>", "<dfn>{}</dfn>"])
def test_bold_type_multiplies_the_odds(learned, marked):
    def log_odds(bank):
        chance = scores(learned(lesson(bank), top=100))["river bank"]
        return math.log(chance / (1 - chance))

    plain = "river bank," if "," in marked else "river bank"
    assert log_odds(marked.format("river bank")) - log_odds(plain) == pytest.approx(2.5, abs=0.1)


def test_a_bold_label_is_lifted_less_than_a_bold_term(learned):
    def chance(html):
        return scores(learned(read_html(LESSON.format(bank="bank") + html), top=100))["Homework"]

    label = chance("<p><b>Homework:</b> draw a map.</p>")
    assert 1 < label / chance("<p>Homework: draw a map.</p>") < math.exp(1)


def test_a_phrase_that_the_whole_collection_uses_falls(learned):
    def chance(elsewhere):
        others = [[Document.from_text(f"Lesson {n}. {elsewhere}. " * 9)] for n in range(12)]
        frequencies = CollectionFrequencies.count([[page], *others])
        return scores(learned(page, top=100, frequencies=frequencies))["oxbow lake"]

    page = lesson(repeats=5)
    assert chance("See the oxbow lake") < chance("See the sand dune")


def test_reasons_quote_the_defining_mention_and_change_no_score(learned):
    page = lesson("<b>river bank</b>")
    plain, explained = learned(page, top=8), learned(page, top=8, explain=True)
    assert scores(plain) == scores(explained)
    assert not any(keyword.reasons for keyword in plain)
    why = {keyword.text: " ".join(keyword.reasons) for keyword in explained}
    assert "called an oxbow lake" in why["oxbow lake"]
    assert "bold" in why["river bank"]
    assert "bold" not in why["oxbow lake"]


def test_a_phrase_that_training_never_saw_is_not_said_to_be_remembered():
    text = "The system uses a method. The results show the zorblax, and the zorblax is new."
    found = Analysis(Document.from_text(text * 30), Context(explain=True)).keywords(LEARNED, 9)
    (reasons,) = [keyword.reasons for keyword in found if keyword.text == "zorblax"]
    assert not any("training texts" in reason for reason in reasons)


def test_ties_fall_the_same_way_whatever_the_hash_seed():
    text = "Copper wire. Glass lens. Rubber seal. Steel spring. Cotton thread. Paper filter."
    script = f"from extraction import extract; print(extract({text!r}, top=3))"
    printed = subprocess.check_output(
        [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": "7"}, text=True
    )
    assert printed.strip() == str(extract(text, top=3))


def test_the_last_page_of_a_huge_text_still_counts():
    rows = "".join(f"Survey site {n} records ice near ridge R{n}.\n\n" for n in range(8000))
    text = rows + "This slow loss of ice is called glacier retreat. " * 30
    assert "glacier retreat" in texts(extract(text, top=15))


PIECES = """the of a is called and cell wall Rome DNA ( ) , . : 14 x-ray - king's “ ” é 光 <b> </b>
<i> </i> <p> <h1> <li> <pre> </pre> <td> running""".split()


@given(st.lists(st.sampled_from(PIECES), max_size=40), st.sampled_from([1, 30]), st.integers(1, 9))
def test_any_page_gives_distinct_probabilities_in_order(pieces, repeats, top):
    page = read_html(" ".join(pieces * repeats))
    analysis = Analysis(page, Context(explain=True))
    best, more = analysis.keywords(LEARNED, top), analysis.keywords(LEARNED, top + 5)
    chances = [keyword.score for keyword in more]
    assert texts(best) == texts(more)[:top]
    assert chances == sorted(chances, reverse=True)
    assert all(0 <= chance <= 1 for chance in chances)
    assert len(set(texts(more))) == len(more)
    assert all(keyword.spans for keyword in extract(page))


def test_a_cut_quotation_opens_with_a_word(learned):
    text = "After the long war, this process is called zorblax. Nobody has used it since."
    found = learned(Document.from_text(text), 9, explain=True)
    (reasons,) = [keyword.reasons for keyword in found if keyword.text == "zorblax"]
    assert "“…this process is called zorblax.”" in " ".join(reasons)


def test_a_heading_or_a_bare_item_is_never_quoted_as_a_use(learned):
    page = read_html(
        "<h1>Basalt</h1><ul><li>Obsidian</li></ul><p>Basalt is a dark rock that lava leaves.</p>"
    )
    said = [text for keyword in learned(page, 9, explain=True) for text in keyword.reasons]
    quotations = [text for text in said if "used like a key term" in text]
    assert quotations
    assert all("dark rock" in text for text in quotations)


def test_a_mention_that_the_network_never_read_is_not_quoted(learned):
    cells = "<tr><td>basalt column</td></tr>" * 30
    page = read_html(f"<table>{cells}</table><p>A pillar of lava is called a basalt column.</p>")
    (keyword,) = [one for one in learned(page, 9, explain=True) if one.text == "basalt column"]
    assert "is called" not in " ".join(keyword.reasons)
