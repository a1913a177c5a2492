import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from extraction.keywords import Keyword
from extraction.readers.objects import Subject
from viewer.models import Decision, Result
from viewer.services.analysis.pipeline import work_until_done
from viewer.services.review.decisions import acceptance, replay, reviewed_subjects
from viewer.services.stored import keywords_of

IMPORTED = ["Tea Act", "Boston Tea Party", "Stamp Act", "Colonial politics"]


@pytest.fixture
def tea(make_collection, course):
    """An object whose keywords are set here, so that these tests do not depend on the methods."""
    lists = {
        "learned": ["Tea Acts", "East India Company", "boycott", "Parliament"],
        "wikirank": ["American Revolution", "East India Company"],
        "textrank": ["legal papers", "boycott"],
    }
    item = make_collection(course, methods=lists, extract=False).learning_objects.get(path="tea")
    whole = item.documents.get(kind="object")
    for method, texts in lists.items():
        Result.of(whole.pk, method, Result.OUTSIDE, [Keyword(text, 1) for text in texts]).save()
    work_until_done()
    return item


def decide(client, item, kind, phrase, **more):
    data = {"kind": kind, "phrase": phrase, **more}
    return client.post(reverse("decide", args=[item.pk]), data, follow=True)


def show(client, item):
    return client.get(reverse("review-object", args=[item.pk]))


def subjects(page):
    return [line.subject.text for line in page.context["subjects"]]


def suggested(page):
    return [suggestion.text for suggestion in page.context["suggestions"]]


def test_suggestions_are_merged_with_evidence_and_nothing_is_accepted(client, tea):
    page = show(client, tea)
    assert suggested(page) == ["East India Company", "boycott", "Parliament", "American Revolution"]
    company, boycott, _, concept = page.context["suggestions"]
    assert company.quotation == ("The Tea Act gave the ", "East India Company", " a monopoly.")
    assert sorted(company.methods) == ["learned", "wikirank"]
    assert sorted(boycott.methods) == ["learned", "textrank"]
    assert concept.quotation is None
    assert subjects(page) == IMPORTED


def test_an_unnamed_concept_says_what_led_to_it_and_no_page_is_read(client, collection):
    with CaptureQueriesContext(connection) as queries:
        page = show(client, collection.learning_objects.get(path="volcanoes"))
    assert not any("documenttext" in query["sql"] for query in queries)
    reasons = [each.reason for each in page.context["suggestions"] if not each.quotation]
    assert reasons
    assert all(reason.startswith("Reached from “") for reason in reasons)


def test_each_kind_of_decision_and_its_undoing(client, tea):
    decide(client, tea, "accept", "East India Company")
    decide(client, tea, "accept", "boycott", wording="Boycotts  of 1765")
    decide(client, tea, "reject", "Parliament")
    decide(client, tea, "add", " Taxation ")
    decide(client, tea, "edit", "Stamp Act", wording="Stamp Act (1765)")
    page = decide(client, tea, "remove", "Colonial politics")
    assert subjects(page) == [
        *("Tea Act", "Boston Tea Party", "Stamp Act (1765)"),
        *("East India Company", "Boycotts of 1765", "Taxation"),
    ]
    assert suggested(page) == ["American Revolution"]
    assert acceptance(tea.collection) == {"learned": (2, 3), "wikirank": (1, 1), "textrank": (1, 1)}

    for document in tea.documents.all():
        assert [subject.text for subject in document.subjects] == IMPORTED
        assert [subject.text for subject in reviewed_subjects(document)] == subjects(page)

    for decision in tea.decisions.all():
        page = client.post(reverse("undo-decision", args=[tea.pk, decision.pk]), follow=True)
    assert (subjects(page), len(suggested(page))) == (IMPORTED, 4)
    assert reviewed_subjects(tea.documents.first()) is None


@pytest.mark.parametrize(
    ("kind", "phrase", "message"),
    [
        ("add", "tea acts", "is already a subject"),
        ("add", "tea; taxes", "one subject at a time"),
        ("add", "\u200b", "Type a phrase"),
        ("add", "long " * 200, "at most 500 characters"),
        ("remove", "lava", "is no longer a subject"),
        ("burn", "tea", "Select a valid choice"),
    ],
)
def test_a_decision_that_cannot_stand_is_refused_with_its_reason(
    client, tea, kind, phrase, message
):
    assert message in decide(client, tea, kind, phrase).text
    assert not tea.decisions.exists()


def test_two_reviewers_lose_none_of_each_others_decisions(django_user_model, tea):
    first, second = Client(), Client()
    first.force_login(django_user_model.objects.create(username="first"))
    second.force_login(django_user_model.objects.create(username="second"))

    decide(first, tea, "accept", "boycott")
    decide(second, tea, "remove", "Stamp Act")
    decide(first, tea, "add", "Taxation")
    clash = decide(second, tea, "reject", "boycott")
    assert "already decided by first: Accepted “boycott”" in clash.text
    assert "already decided by second" in decide(first, tea, "edit", "Stamp Act", wording="x").text

    assert subjects(clash) == [
        "Tea Act",
        "Boston Tea Party",
        "Colonial politics",
        "boycott",
        "Taxation",
    ]
    assert [decision.reviewer for decision in tea.decisions.all()] == ["first", "second", "first"]
    assert clash.context["undoable"].phrase == "Stamp Act"


def test_decisions_survive_reimport_and_reextraction(client, make_collection, course, tea):
    decide(client, tea, "accept", "boycott")
    decide(client, tea, "reject", "East India Company")
    decide(client, tea, "remove", "Stamp Act")
    course["tea"]["subjects"] = ["Stamp Act", "Tea Act", "Taxes"]
    course["tea"]["2-tea.html"] += "<p>The East India Company lost its cargo.</p>"
    make_collection(course)

    page = show(client, tea)
    assert subjects(page) == ["Tea Act", "Taxes", "boycott"]
    assert suggested(page)
    assert "East India Company" not in suggested(page)


def test_rewording_one_pages_subject_does_not_give_it_to_another(client, make_collection):
    pages = {
        f"{name}.html": f'<html><meta name="DC.subject" content="{name}"><p>On {name}.</p>'
        for name in ("tides", "waves")
    }
    item = make_collection({"sea": pages}, extract=False).learning_objects.get()
    decide(client, item, "edit", "tides", wording="Ocean tides")
    tides, waves = map(reviewed_subjects, item.documents.filter(kind="page"))
    assert ([subject.text for subject in tides], waves) == (["Ocean tides"], None)


def test_a_blocked_phrase_stays_out_until_it_is_unblocked(client, make_collection):
    text = (
        "<p>Learning objectives: this learning activity covers fractions."
        " Finish the learning activity on fractions.</p>"
    )
    collection = make_collection({"sums": {"subjects": ["fractions"], "page.html": text}})
    item = collection.learning_objects.get()

    def keywords():
        work_until_done()
        lists = [each for page in item.documents.all() for each in keywords_of(page).values()]
        return {keyword.text for each in lists for keyword in each}

    before = keywords()
    assert "learning activity" in before
    assert "learning activity" not in suggested(decide(client, item, "block", "learning activity"))
    assert "learning activity" not in keywords()
    assert "fractions" in keywords()

    again = client.post(
        reverse("block", args=[collection.pk]), {"phrase": "Learning activities"}, follow=True
    )
    assert "already blocked" in again.text
    (blocked,) = again.context["page"]
    client.post(reverse("unblock", args=[collection.pk, blocked.pk]))
    assert keywords() == before


PHRASES = st.sampled_from(["tide", "Tides", "wave", "salt", "Salt", "ice"])
DECISIONS = st.builds(
    lambda kind, phrase, wording: Decision(
        kind=kind, phrase=phrase, wording="" if kind in ("reject", "remove") else wording
    ),
    st.sampled_from(Decision.Kind.values),
    PHRASES,
    PHRASES,
)


@given(st.lists(PHRASES, max_size=6), st.lists(DECISIONS, max_size=6))
def test_importing_the_write_back_leaves_the_reviewed_subjects_as_they_were(imported, decisions):
    once = replay([Subject(text) for text in imported], decisions)
    twice = replay(once, decisions)
    assert sorted(each.text for each in twice) == sorted(each.text for each in once)
