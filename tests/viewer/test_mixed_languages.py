import pytest

from viewer.models import Document
from viewer.services.analysis.pipeline import work_until_done
from viewer.services.stored import content_of, keywords_of

ENGLISH = "Molten rock gathers in a magma chamber, and the lava reaches the surface through a vent."
SPANISH = "La roca fundida se acumula en una cámara y la lava llega a la superficie por el cráter. "


def whole_of(make_collection, english, spanish):
    pages = {"en.html": f"<p>{english}", "es.html": f"<p>{spanish}"}
    make_collection({"a": pages}, methods=["textrank"], extract=False)
    return Document.objects.get(kind="object")


@pytest.mark.parametrize(("english", "spanish"), [(6, 1), (1, 4)])
def test_a_pseudo_document_holds_only_the_english_pages(make_collection, english, spanish):
    text = " ".join([ENGLISH] * english)
    whole = whole_of(make_collection, text, SPANISH * spanish)
    assert content_of(whole).text == text
    work_until_done()
    assert content_of(whole).text == text
    keywords = keywords_of(whole)["textrank"]
    assert keywords
    assert all(keyword.text in ENGLISH for keyword in keywords)


def test_a_line_of_english_does_not_make_a_foreign_object_english(make_collection):
    whole = whole_of(make_collection, "All rights are reserved.", SPANISH * 9)
    work_until_done()
    whole.refresh_from_db()
    assert (whole.is_english, keywords_of(whole)["textrank"]) == (False, [])


@pytest.mark.parametrize(("english", "is_said"), [(ENGLISH * 3, True), ("Lava is hot.", False)])
def test_the_page_says_when_pages_were_left_out(client, make_collection, english, is_said):
    whole = whole_of(make_collection, english, SPANISH * 4)
    work_until_done()
    notice = "pages</a> is not in English, and so left out"
    text = client.get(f"/documents/{whole.pk}/").text
    assert (notice in text, "fundida" not in text) == (is_said, is_said)
    for page in Document.objects.filter(kind="page"):
        assert notice not in client.get(f"/documents/{page.pk}/").text
