import pytest
from django.test import Client

from viewer.models import Collection, Result
from viewer.services.analysis.pipeline import work_until_done
from viewer.services.analysis.queue import progress_of


@pytest.fixture
def collection(make_collection, course):
    return make_collection(course, methods=["textrank"])


def test_settings_choose_the_methods_and_the_number_of_keywords(collection, client):
    choices = {"methods": ["tfidf-norm"], "keyword_count": 2}
    client.post(f"/collections/{collection.pk}/settings/", choices)
    work_until_done()
    assert {(each.method, len(each.rows)) for each in Result.objects.all()} == {("tfidf-norm", 2)}


@pytest.mark.parametrize(
    ("choices", "complaint"),
    [
        ({"keyword_count": 5}, "Choose at least one method."),
        ({"methods": ["textrank"], "keyword_count": 0}, "greater than or equal to 1"),
        ({"methods": ["guess"], "keyword_count": 5}, "not one of the available choices"),
    ],
)
def test_bad_settings_change_nothing(collection, client, choices, complaint):
    assert complaint in client.post(f"/collections/{collection.pk}/settings/", choices).text
    assert Collection.objects.values_list("method_ids", "keyword_count").get() == (["textrank"], 15)


def test_refresh_queues_work_and_keeps_the_results(collection, client):
    client.post(f"/collections/{collection.pk}/refresh/")
    assert progress_of(Collection.objects.get()).is_busy
    assert Result.objects.count() == 6


def test_renaming(collection, client):
    Collection.objects.create(name="Taken")
    address, tea = f"/collections/{collection.pk}/rename/", collection.learning_objects.first()
    assert "already a collection" in client.post(address, {"name": "Taken"}).text
    assert "<h1>Geology</h1>" in client.post(address, {"name": "Geology"}, follow=True).text
    assert (
        "<h1>Tea</h1>"
        in client.post(f"/objects/{tea.pk}/rename/", {"name": "Tea"}, follow=True).text
    )


def test_deleting_asks_first(collection, client):
    tea = collection.learning_objects.first()
    addresses = f"/objects/{tea.pk}/delete/", f"/collections/{collection.pk}/delete/"
    assert all("cannot be undone" in client.get(address).text for address in addresses)
    assert collection.learning_objects.count() == 2
    assert "1 object · 2 pages" in client.post(addresses[0], follow=True).text
    assert "No collections yet" in client.post(addresses[1], follow=True).text


def test_errors_have_their_own_pages(collection, client, monkeypatch):
    assert "There is no such page" in client.get("/documents/0/").text
    assert (
        "cannot use that request" in client.get(f"/collections/{collection.pk}/?{'a&' * 2000}").text
    )
    strict = Client(enforce_csrf_checks=True, raise_request_exception=False)
    assert "form has expired" in strict.post(f"/collections/{collection.pk}/delete/").text
    monkeypatch.setattr("viewer.views.collections.progress_of", None)
    assert "Something went wrong" in strict.get(f"/collections/{collection.pk}/").text
