import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from viewer.models import Survey
from viewer.services.analysis.pipeline import work_until_done
from viewer.services.lookup.term_search import terms_holding


@pytest.mark.django_db(transaction=True)
def test_a_first_database_opens_with_its_keyword_index_counted_and_searchable(
    make_collection, course
):
    collection = make_collection(course, methods=["textrank"])
    count = collection.terms.count()
    MigrationExecutor(connection).migrate([("viewer", "0001_initial")])
    call_command("migrate", verbosity=0)
    collection.refresh_from_db()
    assert collection.term_count == count > 10
    assert "magma chamber" in [term.text for term in terms_holding(collection, "ch")]


@pytest.mark.django_db(transaction=True)
def test_frequencies_in_the_first_format_are_counted_again(make_collection, course):
    collection = make_collection(course, methods=["learned"])
    counted = Survey.objects.get()
    Survey.objects.update(frequencies=b"another format", digest="old")
    MigrationExecutor(connection).migrate([("viewer", "0001_initial")])
    call_command("migrate", verbosity=0)
    work_until_done()
    assert Survey.objects.get().digest == counted.digest
    assert set(collection.documents.values_list("state", flat=True)) == {"done"}
