import pytest

from viewer.models import Collection
from viewer.services.lookup.paging import in_order, page_of


@pytest.mark.parametrize("count", [0, 1, 3, 4, 12, 13, 14])
def test_pages_counted_from_either_end_are_the_slices_of_the_list(db, count):
    names = [f"{n:02}" for n in range(count)]
    Collection.objects.bulk_create(Collection(name=name) for name in names)
    listed = Collection.objects.values_list("name", flat=True)
    slices = [names[start : start + 3] for start in range(0, max(count, 1), 3)]
    assert [list(page_of(listed, 3, str(n + 1))) for n in range(len(slices))] == slices
    assert list(page_of(listed, 3, "999")) == slices[-1]


@pytest.mark.parametrize("missing", [0, 300_000])
def test_any_number_of_keys_takes_one_query(db, django_assert_num_queries, missing):
    first, second = (Collection.objects.create(name=name) for name in "ab")
    with django_assert_num_queries(2):
        keys = [second.pk, *range(-missing, 0), first.pk]
        assert in_order(Collection.objects.all(), keys) == [second, first]
        assert in_order(Collection.objects.all(), []) == []
