"""The summary's figures, against sums worked out on paper."""

import re

import pytest
from django.urls import reverse

from viewer.models import Decision, Finding
from viewer.services import editing
from viewer.services.analysis.pipeline import work_until_done
from viewer.services.review import decisions, triage
from viewer.services.scores import rollups
from viewer.services.scores.summary import summarise
from viewer.services.scores.switches import SWITCHES, Switches
from viewer.services.scores.verdict import leads


def given(collection, **switches):
    summary = summarise(collection, Switches(kind="page", **switches))
    return next(method for method in summary.methods if method.id == "given")


def values(method, *metrics):
    return pytest.approx([method.estimates[metric].value for metric in metrics])


def page(client, collection, name="summary", **query):
    response = client.get(reverse(name, args=[collection.pk]), query)
    assert response.status_code == 200
    return response


def units(count):
    """Objects of one page, each with the one subject that its page names."""
    return {
        f"unit-{n}": {"subjects": [f"river{n}"], "a.html": f"<p>The river{n} floods valley{n}.</p>"}
        for n in range(count)
    }


def test_micro_pools_counts_and_macro_averages_documents(scored):
    assert values(given(scored), "precision", "recall", "f") == [4 / 8, 4 / 14, 8 / 22]
    # The page without keywords scores 0 and stays in.
    assert values(given(scored, average="macro"), "precision", "recall") == [
        (1 / 4 + 1 + 0 + 1 / 2) / 4,
        (1 / 4 + 2 / 4 + 0 + 1 / 3) / 4,
    ]


def test_gold_in_the_text_drops_absent_subjects(scored):
    assert values(given(scored, gold="in-text"), "recall") == [4 / 7]
    assert values(given(scored), "relative_recall") == [4 / 7]


def test_a_cut_takes_the_first_keywords(scored, give):
    give(scored, {"tea/1-stamps.html": [*"abcde", "Stamp Act"]})
    assert [given(scored, top=top).counts.hits for top in ("5", "10", "all")] == [0, 1, 1]


def test_documents_are_left_out_with_their_reason(client, make_collection, course):
    course["tea"]["3-empty.html"] = "<img src='diagram.png' alt=''>"
    course["tea"]["4-zh.html"] = (
        "<html lang='zh'><meta charset='utf-8'><p>光合作用的场所。</p></html>"
    )
    course["tea"]["5-other.html"] = "<p>It is what it is, and so it was.</p>"
    course["notes"] = {"title": "Notes", "a.html": "<p>Levers multiply force.</p>"}
    collection = make_collection(course, methods=["textrank"])

    summary = summarise(collection, Switches(kind="page"))
    assert summary.scored == 5
    assert summary.left_out == {"no-text": 1, "other-language": 1, "no-subjects": 1}
    in_text = summarise(collection, Switches(kind="page", gold="in-text"))
    assert (in_text.scored, in_text.left_out["absent"]) == (4, 1)
    for reason, path in {"other-language": "tea/4-zh.html", "absent": "tea/5-other.html"}.items():
        listed = page(client, collection, "left-out", kind="page", reason=reason)
        assert [document.path for document in listed.context["documents"]] == [path]


def test_nothing_to_score_is_explained(client, make_collection):
    objects = {"a": {"subjects": ["optics"], "a.html": "<script>var slideCount = 4;</script>"}}
    text = page(client, make_collection(objects, methods=["textrank"])).text
    assert "There is nothing to score" in text
    assert "No extractable text" in text


def test_no_switch_shows_nan_when_no_keyword_is_found(client, make_collection):
    objects = {"a": {"subjects": ["grammar"], "a.html": "<p>It is what it is, and so it was.</p>"}}
    collection = make_collection(objects, methods=["textrank", "lcs"])
    assert "No method found any subject" in page(client, collection).text
    for switch in SWITCHES:
        for value in switch.choices:
            text = page(client, collection, **{switch.name: value}).text
            assert not re.search(r"\b(nan|inf)\b", text, re.IGNORECASE)


def test_an_exclusion_shows_at_once_and_can_be_counted_or_undone(client, make_collection, course):
    for parts in course.values():
        parts["3-cards.html"] = "<p>the flash cards</p>"
    collection = make_collection(course, methods=["textrank"])
    cards = collection.findings.filter(rule_id="flash-card")

    def subjects(**switches):
        summary = summarise(collection, Switches(kind="page", **switches))
        return summary.methods[0].counts.subjects, summary.left_out

    triage.settle(collection, cards, Finding.State.EXCLUDED)
    assert subjects() == (14, {"excluded": 2})
    assert "Reviewers excluded 2 pages" in page(client, collection).text
    assert subjects(excluded="with") == (21, {})
    triage.settle(collection, cards, Finding.State.OPEN)
    assert subjects() == (21, {})


def test_reviewed_subjects_count_only_when_chosen(client, scored):
    tea = scored.learning_objects.get(path="tea")
    decisions.decide(tea, Decision.Kind.ACCEPT, "boycott", methods=["given"])
    decisions.decide(tea, Decision.Kind.REJECT, "newspapers", methods=["given"])
    work_until_done()
    assert values(given(scored), "recall") == [4 / 14]
    assert values(given(scored, subjects="reviewed"), "recall") == [5 / 16]
    assert given(scored).acceptance == 1 / 2
    assert "1 of 2" in page(client, scored, kind="page").text


def test_a_deleted_object_leaves_the_scores(scored):
    editing.delete_object(scored.learning_objects.get(path="volcanoes"))
    work_until_done()
    assert values(given(scored), "recall") == [3 / 8]


def test_overlap_is_shared_over_either(scored, give):
    give(scored, {"tea/2-tea.html": ["tea acts", "monopoly"]}, name="other")
    summary = summarise(scored, Switches(kind="page"))
    assert [method.id for method in summary.methods] == ["textrank", "given", "other"]
    assert summary.overlap[1, 2] == pytest.approx(1 / 9)


def test_documents_behind_a_cell_come_worst_first(client, scored):
    rows = page(client, scored, "documents-behind", kind="page", method="given", metric="recall")
    assert [row[2][0] for row in rows.context["rows"]] == pytest.approx([0, 1 / 4, 1 / 3, 2 / 4])
    rows = page(client, scored, "documents-behind", kind="page", metric="word_error")
    errors = [row[2][0] for row in rows.context["rows"]]
    assert errors == sorted(errors, reverse=True) != sorted(errors)


def test_the_table_sorts_and_ignores_unknown_switches(client, scored):
    def order(**query):
        rows = page(client, scored, kind="page", **query).context["keyword_table"]["rows"]
        return [method.id for method, _ in rows]

    assert order(sort="method") == order(sort="-precision", top="x") == ["given", "textrank"]
    assert order(sort="-keywords") == ["textrank", "given"]


@pytest.mark.parametrize(("rival_hits", "standing"), [(4, "real"), (15, "uncertain"), (16, "tied")])
def test_a_lead_is_real_only_beyond_chance(make_collection, give, rival_hits, standing):
    collection = make_collection(units(20), methods=["textrank"])
    for name, hits in (("given", 16), ("rival", rival_hits)):
        keywords = {f"unit-{n}/a.html": [f"river{n}" if n < hits else "sea"] for n in range(20)}
        give(collection, keywords, name)
    collection.method_ids = []  # only the two systems compete

    lead = leads(summarise(collection, Switches()))[0]
    assert (lead.leader.id, lead.runner_up.id, lead.standing) == ("given", "rival", standing)
    # The binomial distribution of 20 draws at 0.8 has its central 95% from 12 to 19.
    assert lead.estimate == pytest.approx((0.8, 0.6, 0.95), abs=0.051)


def test_the_verdict_never_advises_more_keywords_than_are_stored(client, scored, give):
    subjects = ["Tea Act", "Boston Tea Party", "Stamp Act", "Colonial politics"]
    give(scored, {"tea/1-stamps.html": subjects, "tea/2-tea.html": subjects})
    page = client.get(f"/collections/{scored.pk}/summary/?kind=page").text
    assert "best balance with <strong>all its keywords (about 2)</strong>" in page


def test_few_objects_get_no_interval(scored):
    lead = leads(summarise(scored, Switches(kind="page")))[0]
    assert (lead.standing, lead.estimate.low) == ("untested", None)


def test_grouping_objects_changes_no_figure(make_collection, monkeypatch):
    collection = make_collection(units(12), methods=["textrank"])
    before = summarise(collection, Switches(average="macro")).methods[0]
    monkeypatch.setattr(rollups, "MOST_GROUPS", 3)
    rollups.refresh(collection, object_ids=[])
    after = summarise(collection, Switches(average="macro")).methods[0]
    assert collection.score_groups.count() == 3
    assert after.counts == before.counts
    assert after.by_cut[1] == pytest.approx(before.by_cut[1])
