import mwparserfromhell
import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction.wikipedia.building.dump import read_pages
from extraction.wikipedia.building.wikitext import Site, read_article


def read(wikitext):
    article = read_article(wikitext, Site.having(["Datei"], is_case_sensitive=False))
    return " ".join(article.text.split()), article.links


@pytest.mark.parametrize(
    ("wikitext", "anchor", "target"),
    [
        ("[[tea]]", "tea", "Tea"),
        ("[[bus]]es", "buses", "Bus"),
        ("[[Tea Act|the act]]s", "the acts", "Tea Act"),
        ("[[tea_act#Aims|''aims'']]", "aims", "Tea act"),
        ("[[AT&amp;T]]", "AT&T", "AT&T"),
        ("[[Caf%C3%A9|coffee&nbsp;house]]", "coffee house", "Café"),
        ("[[Star Trek: Voyager]]", "Star Trek: Voyager", "Star Trek: Voyager"),
    ],
)
def test_links(wikitext, anchor, target):
    assert read(wikitext) == (anchor, [(anchor, target)])


@pytest.mark.parametrize(
    "hidden",
    [
        "{{Infobox|a=[[x]]|b={{nested|{{{1}}}[[y]]}}}}",
        "<ref name=a/><REF name='a/b'>[[x]] {{cite</ref>",
        "<!-- [[x]] <ref> -->",
        "[[File:a.png|thumb|A [[x]] and [[y|z]]]]",
        "[[image:a.png|By [http://example.org x]]]",
        "[[Datei:a.png|[[x]]]]",
        "[[Category:X]][[de:X]]",
        "<gallery>\na.png|[[x]]\n</gallery>",
        "\n{| class=x\n|\n{|\n|[[x]]\n|}\n|[[y]]\n|}\n",
        "<math>{{a}}}}</math>",
    ],
)
def test_only_prose_is_read(hidden):
    assert read(f"[[a]] {hidden} [[b]]") == ("a b", [("a", "A"), ("b", "B")])


def test_links_to_elsewhere_keep_their_words():
    wikitext = "[[wikt:tea|tea]] [[:Category:X|kinds]] [[#Uses|uses]] [http://example.org site]"
    assert read(wikitext) == ("tea kinds uses site", [])


@pytest.mark.parametrize("opening", ["{{", "[[File:x|", "<ref>", "\n{|", "[http://"])
def test_markup_that_is_never_closed_hides_nothing(opening):
    assert read(opening * 20_000 + "\n[[a]]")[1] == [("a", "A")]


@given(
    st.lists(st.sampled_from("[[ ]] {{ }} {| |} | <ref> </ref> <!-- File: a b '' # \n".split(" ")))
)
def test_every_anchor_is_in_the_text(pieces):
    text, links = read("".join(pieces))
    assert all(link.target and link.anchor in text for link in links if "#" not in link.anchor)


def test_real_pages_agree_with_a_full_parser(shared_data):
    pages = read_pages(shared_data / "wikipedia" / "raw-dump-excerpt.xml.bz2")
    ours, theirs = set(), set()
    for page in [page for page in pages if page.redirect is None][::10]:
        ours |= {(page.title, link.target) for link in read_article(page.wikitext, page.site).links}
        targets = prose_links(mwparserfromhell.parse(page.wikitext, skip_style_tags=True))
        theirs |= {(page.title, title) for title in map(page.site.article, targets) if title}
    assert len(theirs) > 1000
    assert ours <= theirs
    assert len(ours) > 0.99 * len(theirs)


def prose_links(code):
    for node in code.nodes:
        if isinstance(node, mwparserfromhell.nodes.Wikilink):
            yield str(node.title)
        elif isinstance(node, mwparserfromhell.nodes.Heading):
            yield from prose_links(node.title)
        elif isinstance(node, mwparserfromhell.nodes.Tag) and node.tag not in ("ref", "table"):
            yield from prose_links(node.contents)
