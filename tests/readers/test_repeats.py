import random

from extraction import repeats
from extraction.readers import read_html
from extraction.repeats import find_repeats, mark_repeats

FOOTER = '<div class="foot">Example Open College. Creative Commons licence.</div>'


def lessons(count, furniture, source="course", folder=None):
    return [
        (source, folder or str(n), read_html(f"<p>Lesson {n} of {source} {folder}</p>{furniture}"))
        for n in range(count)
    ]


def dimmed(pages):
    found = find_repeats(lambda: pages)
    marked = (block for *_, page in pages for block in mark_repeats(page, found).blocks)
    return {block.text for block in marked if block.repeated}


def test_text_on_most_pages_is_shown_but_kept_from_extractors():
    pages = lessons(10, FOOTER)
    page = mark_repeats(pages[0][2], find_repeats(lambda: pages))
    assert "Creative Commons" in page.text
    assert page.prose.strip() == "Lesson 0 of course None"


def test_half_of_the_pages_or_just_two_is_not_enough():
    assert dimmed(lessons(5, "<p>A") + lessons(5, "<h2>B</h2>", folder="b")) == set()
    assert dimmed(lessons(2, FOOTER)) == set()


def test_a_pages_only_text_is_never_furniture():
    card = read_html("<p>the flash cards</p><pre>code</pre>")
    assert dimmed([("course", str(n), card) for n in range(8)]) == set()


def test_each_source_and_package_has_its_own_furniture():
    package = lessons(4, "<h1>Topic</h1><p>Package menu", "big", "package")
    pages = lessons(3, "<p>Small footer", "small") + lessons(30, "", "big") + package
    assert dimmed(pages) == {"Small footer", "Package menu"}


def test_a_heading_is_not_the_menu_entry_that_leads_to_it():
    pages = lessons(5, "<ul><li>Mitosis</ul>")
    page = mark_repeats(read_html("<h1>Mitosis</h1><li>Mitosis"), find_repeats(lambda: pages))
    assert [block.repeated for block in page.blocks] == [False, True]


def test_picture_credits_are_furniture_though_their_names_differ():
    assert dimmed(lessons(1, "<figcaption>A bay (credit: NASA)")) == {"(credit: NASA)"}


def test_forgetting_rare_blocks_changes_nothing_in_any_order(monkeypatch):
    monkeypatch.setattr(repeats, "_MOST_COUNTERS", 5)
    pages = lessons(101, "<p>Most<p>Half")[:100] + lessons(1, "<p>Most") + lessons(99, "")
    for seed in range(5):
        random.Random(seed).shuffle(pages)
        assert dimmed([("course", str(n), page) for n, (*_, page) in enumerate(pages)]) == {"Most"}
