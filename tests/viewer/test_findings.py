import pytest
from django.urls import reverse

from viewer.models import Collection, Document, Finding
from viewer.services.analysis.pipeline import work_until_done
from viewer.services.analysis.queue import queue_refresh
from viewer.services.editing import delete_object, rename_object
from viewer.services.intake.importing import import_path
from viewer.services.review import findings, triage
from viewer.services.review.exclusions import current_findings, excluded_documents, finding_rows

FAST = ["textrank"]
HOSTILE = "<script>alert(\"x\")<img src='x'>=1+1"


def cards(count):
    return {
        f"unit{n}": {"subjects": [f"topic {n}"], "cards.html": "<p>the flash cards</p>"}
        for n in range(count)
    }


def excluded(collection):
    documents = Document.objects.filter(pk__in=excluded_documents(collection))
    return sorted(documents.values_list("path", flat=True))


def answer(client, finding, **data):
    url = reverse("answer-finding", args=[finding.collection_id, finding.pk])
    return client.post(url, data, follow=True)


@pytest.fixture
def faulty(make_collection, course):
    """Three findings: a flash-card cluster, an empty page and a course number."""
    course["tea"]["subjects"].append("HIST 101")
    course["volcanoes"]["3-applet.html"] = "<object data='volcano.swf'></object>"
    return make_collection(course | cards(2), methods=FAST)


def test_eight_flash_cards_are_one_finding(make_collection):
    (row,) = finding_rows(make_collection(cards(8), methods=FAST))
    assert row["rule"] == "flash-card"
    assert row["documents"] == [f"unit{n}/cards.html" for n in range(8)]


@pytest.mark.parametrize(
    ("source", "rules"),
    [
        ("courses/test/us-history", []),
        ("courses/test/sociology", []),
        ("packages/legacy/flash-cards", ["little-text", "no-subjects"]),
    ],
)
def test_real_sources_raise_no_false_alarm(db, shared_data, source, rules):
    collection = import_path(shared_data / source, "real").collection
    Collection.objects.update(method_ids=FAST)
    work_until_done()
    assert [row["rule"] for row in finding_rows(collection)] == rules


def test_a_real_cluster_of_download_pages(db, shared_data):
    course = shared_data / "courses/test/mit-ocw"
    collection = import_path(course, "real").collection
    Collection.objects.update(method_ids=FAST)
    work_until_done()
    clusters = [row["documents"] for row in finding_rows(collection) if row["rule"] == "flash-card"]
    copies = [str(page.relative_to(course)) for page in course.glob("*/*-download-course-*.html")]
    assert sorted(page for cluster in clusters for page in cluster) == sorted(copies)


def test_an_answer_survives_reimport_and_reextraction(client, make_collection):
    collection = make_collection(cards(3), methods=FAST)
    finding = collection.findings.get()
    answer(client, finding, state="excluded", note="Shells")
    before = excluded(collection)
    assert before == sorted(f"unit{n}{page}" for n in range(3) for page in ("", "/cards.html"))

    reworded = cards(3)
    reworded["unit1"] = {"subjects": ["maps"], "cards.html": "<p>The flash cards!</p>"}
    make_collection(reworded, methods=["wikify"])
    queue_refresh(collection)
    work_until_done()

    (row,) = finding_rows(collection)
    assert (row["state"], row["notes"]) == ("excluded", ["Shells"])
    assert collection.findings.get() == finding
    assert excluded(collection) == before


def test_a_new_member_reopens_a_cluster_and_is_not_excluded_unseen(client, make_collection):
    collection = make_collection(cards(2), methods=FAST)
    answer(client, collection.findings.get(), state="excluded")
    before = excluded(collection)
    make_collection(cards(3))
    assert collection.findings.get().is_open
    assert excluded(collection) == before


def test_a_cluster_that_loses_its_first_member_stays_answered(client, make_collection):
    collection = make_collection(cards(3), methods=FAST)
    answer(client, collection.findings.get(), state="dismissed")
    delete_object(collection.learning_objects.first())
    work_until_done()
    (row,) = finding_rows(collection)
    assert (row["state"], row["documents"]) == (
        "dismissed",
        ["unit1/cards.html", "unit2/cards.html"],
    )


def test_a_mended_page_is_scored_again_until_its_fault_returns(client, make_collection, course):
    broken = {"tea": course["tea"] | {"2-tea.html": "<p>Loading</p>"}}
    collection = make_collection(broken, methods=FAST)
    answer(client, collection.findings.get(), state="excluded")
    make_collection({"tea": course["tea"]})
    assert (list(finding_rows(collection)), excluded(collection)) == ([], [])
    make_collection(broken)
    assert excluded(collection) == ["tea/2-tea.html"]


def test_an_audit_that_finds_nothing_new_writes_nothing(faulty, django_assert_max_num_queries):
    with django_assert_max_num_queries(5) as queries:
        findings.refresh(faulty)
    assert {query["sql"].split()[0] for query in queries} <= {"SELECT", "DECLARE"}


def test_the_deck_moves_on_comes_round_and_takes_back(client, faulty):
    cluster, empty, junk = current_findings(faulty)
    assert client.get(reverse("anomalies", args=[faulty.pk])).context["finding"] == cluster
    assert answer(client, cluster).context["finding"] == empty
    assert answer(client, empty, state="excluded").context["finding"] == junk
    assert excluded(faulty) == ["volcanoes/3-applet.html"]

    page = answer(client, junk, state="dismissed")
    assert (page.context["finding"], page.context["undoable"]) == (cluster, junk)
    assert page.context["counts"] == {"all": 3, "open": 1}

    assert answer(client, empty, state="open").context["finding"] == empty
    assert excluded(faulty) == []


def test_the_summary_shows_an_exclusion_before_any_background_work(client, faulty):
    def excluded_pages():
        summary = client.get(reverse("summary", args=[faulty.pk]), {"kind": "page"})
        return summary.context["summary"].left_out.get("excluded", 0)

    cluster = faulty.findings.first()
    answer(client, cluster, state="excluded")
    assert excluded_pages() == 2
    answer(client, cluster, state="open")
    assert excluded_pages() == 0


def test_a_card_tells_of_the_review_that_may_have_mended_it(client, faulty):
    item = faulty.learning_objects.get(path="tea")
    client.post(reverse("decide", args=[item.pk]), {"kind": "remove", "phrase": "HIST 101"})
    card = {"card": faulty.findings.get(rule_id="junk-subjects").pk}
    assert "Removed “HIST 101”" in client.get(reverse("anomalies", args=[faulty.pk]), card).text


def test_a_note_can_be_saved_without_an_answer(client, faulty):
    finding = faulty.findings.first()
    page = answer(client, finding, note="Ask the author", stay="")
    assert page.context["finding"] == finding
    assert page.context["finding"].is_open
    assert "Ask the author" in page.text


def test_a_second_reviewer_does_not_replace_the_first(client, django_user_model, faulty):
    finding = faulty.findings.first()
    for name, state in (("first", "excluded"), ("second", "dismissed")):
        client.force_login(django_user_model.objects.create(username=name))
        page = answer(client, finding, state=state, note=f"From {name}")
    assert "already excluded by first" in page.text
    assert page.context["undoable"] is None
    row = next(finding_rows(faulty))
    assert (row["reviewer"], row["notes"]) == ("first", ["From first", "From second"])


def test_a_document_stays_excluded_while_any_finding_excludes_it(make_collection):
    collection = make_collection({"shell": {"index.html": "<p>Loading</p>"}}, methods=FAST)
    triage.settle(collection, collection.findings.all(), Finding.State.EXCLUDED)
    triage.settle(collection, collection.findings.filter(rule_id="no-subjects"), Finding.State.OPEN)
    assert "shell/index.html" in excluded(collection)


@pytest.mark.parametrize(
    ("query", "rules"),
    [
        ({"rule": "little-text"}, ["little-text"]),
        ({"q": "REVOLUTION"}, ["junk-subjects"]),
        ({"q": "hist 101"}, ["junk-subjects"]),
        ({"q": "3-APPLET.html"}, ["little-text"]),
        ({"state": "dismissed"}, []),
        ({"rule": "unheard-of", "page": "x"}, ["flash-card", "little-text", "junk-subjects"]),
    ],
)
def test_the_list_filters(client, faulty, query, rules):
    page = client.get(reverse("findings", args=[faulty.pk]), query)
    assert [finding.rule_id for finding, _ in page.context["findings"]] == rules


def test_a_search_finds_new_titles_in_any_case_and_notes(client, faulty):
    rename_object(faulty.learning_objects.get(path="tea"), "Été 1773")
    work_until_done()
    answer(client, faulty.findings.first(), note="Ask the author")
    for words, rule in {"ÉTÉ": "junk-subjects", "AUTHOR": "flash-card"}.items():
        page = client.get(reverse("findings", args=[faulty.pk]), {"q": words})
        assert [finding.rule_id for finding, _ in page.context["findings"]] == [rule]


def test_bulk_actions_take_ticked_findings_or_all_that_match(client, faulty):
    def states():
        return [row["state"] for row in finding_rows(faulty)]

    url = reverse("answer-findings", args=[faulty.pk])
    assert "Tick at least one" in client.post(url, {"state": "dismissed"}, follow=True).text
    client.post(f"{url}?rule=little-text", {"state": "excluded", "all": "on"})
    assert states() == ["open", "excluded", "open"]
    client.post(url, {"state": "dismissed", "finding": [each.pk for each in faulty.findings.all()]})
    assert states() == ["dismissed", "excluded", "dismissed"]
    client.post(f"{url}?state=dismissed", {"state": "open", "all": "on", "note": "Look again"})
    assert states() == ["open", "excluded", "open"]
    assert [row["notes"] for row in finding_rows(faulty)] == [["Look again"], [], ["Look again"]]


def test_another_collections_finding_cannot_be_answered(client, faulty, make_collection):
    other = make_collection(cards(2), "other", methods=FAST)
    finding = faulty.findings.first()
    client.post(reverse("answer-finding", args=[other.pk, finding.pk]), {"state": "excluded"})
    client.post(
        reverse("answer-findings", args=[other.pk]), {"state": "excluded", "finding": finding.pk}
    )
    assert excluded(faulty) == []


def test_markup_in_titles_subjects_file_names_and_notes_stays_text(client, make_collection):
    page = {f"{HOSTILE}.html": "<p>the flash cards</p>"}
    objects = {f"u{n}": {"title": HOSTILE, "subjects": [HOSTILE, HOSTILE, n], **page} for n in "ab"}
    collection = make_collection(objects, methods=FAST)
    item = collection.learning_objects.first()
    client.post(reverse("decide", args=[item.pk]), {"kind": "add", "phrase": f"{HOSTILE} new"})
    client.post(reverse("block", args=[collection.pk]), {"phrase": HOSTILE})

    pages = [answer(client, each, note=HOSTILE, stay="") for each in collection.findings.all()]
    pages.append(client.get(reverse("review-object", args=[item.pk])))
    names = ("findings", "review", "blocked", "write-back")
    pages += [client.get(reverse(name, args=[collection.pk])) for name in names]
    for page in pages:
        assert "&lt;script&gt;alert(&quot;x&quot;)&lt;img src=&#x27;x&#x27;&gt;=1+1" in page.text
        assert "<script>alert" not in page.text
        assert "<img src='x'>" not in page.text


@pytest.mark.parametrize(
    ("language", "subject", "body", "rule"),
    [
        ("en", "optics", "<img src='a.png' alt=''><script>var slides = 4;</script>", "little-text"),
        ("en", "photosynthesis", "<h1>Photosynthesis</h1>", "little-text"),
        ("zh", "光合作用", "<p>光合作用把光能转化为化学能。</p>", "other-language"),
    ],
)
def test_a_page_that_cannot_be_scored_fairly_gives_one_finding(
    make_collection, language, subject, body, rule
):
    page = f'<html lang="{language}"><meta name="DC.subject" content="{subject}">'
    collection = make_collection({"unit": {"page.html": page + body}}, methods=FAST)
    found = [(row["rule"], row["documents"]) for row in finding_rows(collection)]
    assert found == [(rule, ["unit/page.html"])]
