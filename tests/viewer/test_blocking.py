import pytest

from extraction.analysis import Analysis
from viewer.models import Document, Result
from viewer.services.analysis.contexts import Surroundings, top_for
from viewer.services.analysis.pipeline import work_until_done
from viewer.services.review import blocking
from viewer.services.stored import content_of, keywords_of


def stored(collection):
    return {
        (document.path, method): [keyword.text for keyword in keywords]
        for document in collection.documents.all()
        for method, keywords in keywords_of(document).items()
    }


def afresh(collection):
    lists = {}
    for document in collection.documents.all():
        analysis = Analysis(
            content_of(document), Surroundings(document.collection).context(document)
        )
        for method in collection.methods:
            keywords = analysis.keywords(method, top_for(collection, method))
            lists[document.path, method.id] = [keyword.text for keyword in keywords]
    return lists


def queued_and_redone():
    queued = set(Document.objects.filter(state="pending").values_list("path", flat=True))
    last = Result.objects.latest("pk").pk
    work_until_done()
    return queued, set(Result.objects.filter(pk__gt=last).values_list("document__path", flat=True))


def test_a_block_and_its_undoing_touch_only_the_documents_with_the_phrase(collection):
    holders = {"volcanoes", "volcanoes/2-basalt.html"}
    before = stored(collection)
    blocked = blocking.block(collection, "Basalt Column")
    assert queued_and_redone() == (holders, holders)
    assert stored(collection) == afresh(collection) != before
    blocking.unblock(blocked)
    assert queued_and_redone() == (holders, holders)
    assert stored(collection) == before


def test_words_that_are_no_keyword_have_nothing_extracted_again(collection):
    blocking.block(collection, "with a")
    queued, redone = queued_and_redone()
    assert (queued, redone) == ({"tea", "tea/1-stamps.html"}, set())


@pytest.mark.parametrize("lifted", [0, 1])
def test_a_concept_that_no_page_names_is_blocked_and_comes_back(collection, course, lifted):
    concepts = stored(collection)["volcanoes/1-magma.html", "wikirank"]
    concept = next(text for text in concepts if text.lower() not in str(course).lower())
    blocks = []
    for phrase in (concept, "lava"):
        blocks.append(blocking.block(collection, phrase))
        work_until_done()
    assert not any(concept in texts for texts in stored(collection).values())
    blocking.unblock(blocks[lifted])
    work_until_done()
    assert stored(collection) == afresh(collection)
