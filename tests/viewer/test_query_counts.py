"""No page's number of queries depends on what the collection holds."""

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from benchmarks.page_views import MIDDLE, VIEWS
from viewer.models import Finding
from viewer.services.analysis.pipeline import work_until_done
from viewer.services.lookup import search, term_search
from viewer.services.review import blocking, triage
from viewer.services.review.decisions import decide

LISTS = {"imports": {}, "blocked": {}, "write-back": {}} | VIEWS
TEXT = "<h1>Energy {}</h1><p>The energy of the cell membrane comes from sugar in unit {}.</p>"


def queries_for(client, address):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(address).status_code == 200
    return len(queries)


def query_counts(client, collection):
    item = collection.learning_objects.first()
    keys = dict.fromkeys(LISTS, collection.pk) | {
        "import": collection.imports.get().pk,
        "object": item.pk,
        "review-object": item.pk,
        "document": item.documents.first().pk,
    }
    counts = {}
    for name, key in keys.items():
        for query in ["", *LISTS.get(name, {}).values()]:
            address = f"{reverse(name, args=[key])}?{query.replace(MIDDLE, 'page=2')}"
            counts[name, query] = queries_for(client, address)
    return counts


def test_empty_and_full_lists_take_the_same_queries(client, make_collection, monkeypatch):
    monkeypatch.setattr(search, "MOST_READ", 5)
    monkeypatch.setattr(term_search, "_MANY", 1)
    bare = {"a": {"subjects": ["energy"], "a.html": "<p>Energy.</p>"}}
    faults = [["energy", "energy"], [], ["Shelf mark"], ["sugar", "n/a"]]
    objects = {
        f"unit-{n}": {"subjects": faults[n % 4], "a.html": TEXT.format(n, n)} for n in range(60)
    }
    small, large = (
        make_collection(each, name, methods=["textrank"])
        for name, each in (("small", bare), ("large", objects))
    )
    findings = list(large.findings.values_list("pk", flat=True))
    triage.settle(large, large.findings.filter(pk__in=findings[:3]), Finding.State.EXCLUDED)
    triage.settle(large, large.findings.filter(pk__in=findings[3:6]), Finding.State.DISMISSED)
    triage.add_note(large.findings.all(), "Seen")
    blocking.block(large, "sugar", "")
    for item in large.learning_objects.all()[:4]:
        decide(item, "add", "Metabolism")
    work_until_done()
    assert query_counts(client, large) == query_counts(client, small)

    cards = dict(large.findings.values_list("rule_id", "pk"))
    assert {"flash-card", "no-subjects", "junk-subjects"} <= cards.keys()
    queue = reverse("anomalies", args=[large.pk])
    assert len({queries_for(client, f"{queue}?card={card}") for card in cards.values()}) == 1
