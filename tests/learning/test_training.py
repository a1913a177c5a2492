import random
from itertools import pairwise

import pytest
from django.core.management import call_command
from django.urls import reverse

from extraction.errors import KeymarkError
from extraction.methods import METHODS
from tests.learning.conftest import NOUNS
from tests.viewer.conftest import make_collection, write_course  # noqa: F401
from viewer.management.commands import extract as extract_command
from viewer.management.commands import train as train_command
from viewer.models import Decision, Document, TrainedModel, Training
from viewer.services.analysis import queue, trained_models
from viewer.services.analysis.pipeline import work_until_done
from viewer.services.review import decisions
from viewer.services.stored import keywords_by_document


@pytest.fixture
def make(make_collection):  # noqa: F811
    def collection(pages, name="course", methods=("learned",)):
        objects = {
            f"item{number:02}": {"subjects": subjects, "page.html": f"<p>{text}</p>"}
            for number, (text, subjects) in enumerate(pages)
        }
        return make_collection(objects, name, methods)

    return collection


@pytest.fixture
def train(monkeypatch, capsys):
    """The command, doing its work in this process, where the test's database is."""
    monkeypatch.setattr(train_command, "finish_work", lambda *_: work_until_done())

    def run(collection, *options):
        call_command("train", "--collection", collection.name, *options)
        return capsys.readouterr().out

    return run


def keywords(collection):
    documents = list(collection.documents.filter(kind=Document.Kind.OBJECT))
    found = keywords_by_document(documents)
    return {document.path: found[document.pk] for document in documents}


def stored_f(collection, pages):
    lists = [found["learned"] for _, found in sorted(keywords(collection).items())]
    pairs = list(zip(lists, (subjects for _, subjects in pages), strict=True))
    hits = sum(keyword.text in subjects for found, subjects in pairs for keyword in found)
    return 2 * hits / sum(len(found) + len(subjects) for found, subjects in pairs)


def test_subjects_change_no_methods_keywords_until_training(make, quirky_pages, train):
    pages = quirky_pages(8)
    first = make(pages, "first", METHODS)
    second = make([(text, ["thing"]) for text, _ in pages], "second", METHODS)
    before = keywords(first)
    assert before == keywords(second)
    assert all(set(found) == set(METHODS) for found in before.values())

    train(first)
    changed = {
        method
        for path, found in keywords(first).items()
        for method in found
        if found[method] != before[path][method]
    }
    assert changed == {"learned"}
    assert keywords(second) == before


def test_the_report_tells_the_scores_of_the_stored_keywords(make, quirky_pages, train):
    pages = quirky_pages(12)
    collection = make(pages)
    before = stored_f(collection, pages)
    printed = train(collection)
    after = stored_f(collection, pages)
    assert after > before + 0.2
    assert f"F@15: {100 * before:.1f} before, {100 * after:.1f} after" in printed
    assert "uses its own model" in printed

    assert "uses the built-in model" in train(collection, "--forget")
    assert stored_f(collection, pages) == before


def test_an_objects_own_subjects_never_reach_its_keywords(make, quirky_pages, train):
    pages = quirky_pages(8)
    text, subjects = pages[0]
    first = make([*pages, pages[0]], "first")
    second = make([(text, ["thing"]), *pages[1:], (text, subjects[:2])], "second")
    train(first)
    train(second)
    ours, theirs = keywords(first), keywords(second)
    assert ours["item00"] == theirs["item00"]
    assert ours["item08"] == theirs["item08"]  # the same text is held out with it
    assert ours["item01"] != theirs["item01"]


def test_a_subject_is_remembered_from_an_object_whose_text_lacks_it(make, train):
    chance = random.Random(0)
    nouns = ["".join(chance.sample("bdfgklmnprt", 3)) + f"o{end}ite" for end in "vz" * 360]
    own = [nouns[start : start + 36] for start in range(0, len(nouns), 36)]
    # Three nouns of each text are subjects. Only that the next object also has them tells which.
    pages = [
        (
            " ".join(f"The {noun} is a thing that we keep." for noun in sorted(words)),
            [*words[:3], *before[:3]],
        )
        for before, words in zip([own[-1], *own], own, strict=False)
    ]
    collection = make(pages)
    train(collection)
    firsts = [found["learned"][0].text for _, found in sorted(keywords(collection).items())]
    right = sum(first in words[:3] for first, words in zip(firsts, own, strict=True))
    assert right >= 15  # of 20: some are held out with the next. Chance would give 2.


def test_a_model_that_is_no_better_is_not_kept(make, quirky_pages, train):
    texts = [text for text, _ in quirky_pages(6)]
    found = keywords(make([(text, []) for text in texts], "plain"))
    perfect = [[keyword.text for keyword in found[path]["learned"]] for path in sorted(found)]
    collection = make(list(zip(texts, perfect, strict=True)))
    assert "uses the built-in model" in train(collection)
    assert not TrainedModel.objects.exists()
    assert keywords(collection) == found


def test_too_little_gold_says_how_much_is_needed(make, quirky_pages, train, client):
    collection = make(quirky_pages(3))
    has = "has 3 such objects and 18 such subjects"
    with pytest.raises(KeymarkError, match=f"at least 5 .* and 30 subjects .* {has}"):
        train(collection)
    assert has in client.get(reverse("train", args=[collection.pk])).text


def test_decisions_alone_are_enough_to_learn_from(make, quirky_pages, train):
    pages = quirky_pages(8)
    collection = make([(text, []) for text, _ in pages])
    items = list(collection.learning_objects.order_by("path"))
    for item, (_, subjects) in zip(items, pages, strict=True):
        for subject in subjects:
            decisions.decide(item, Decision.Kind.ACCEPT, subject)
    assert "48 subjects and 48 decisions" in train(collection)
    assert Training.objects.get().is_better


def test_a_rejected_phrase_falls_on_other_objects(make, quirky_pages, train):
    def chance_after(rejections, name):
        collection = make(pages, name)
        collection.keyword_count = 100
        collection.save(update_fields=["keyword_count"])
        for item in collection.learning_objects.order_by("path")[1 : 1 + rejections]:
            decisions.decide(item, Decision.Kind.REJECT, "pump")
        train(collection)
        return next(
            one.score for one in keywords(collection)["item00"]["learned"] if one.text == "pump"
        )

    pages = [(f"{text} It came without the pump.", subjects) for text, subjects in quirky_pages(8)]
    assert chance_after(7, "rejected") < chance_after(0, "silent")


def test_a_new_object_gets_the_model_of_all_the_others(make, quirky_pages, train):
    pages = quirky_pages(9)
    collection = make(pages[:8])
    train(collection)
    make([*pages[:8], (pages[8][0], [])])
    best = {keyword.text for keyword in keywords(collection)["item08"]["learned"]}
    assert set(pages[8][1]) <= best


def test_an_adaptation_of_another_built_in_model_is_not_used(
    make, quirky_pages, train, monkeypatch
):
    collection = make(quirky_pages(8))
    before = keywords(collection)
    train(collection)
    monkeypatch.setattr(trained_models, "built_in_version", lambda: 1)
    queue.queue_extraction(collection)
    work_until_done()
    assert keywords(collection) == before


def test_extract_says_when_an_upgrade_has_set_the_own_model_aside(
    make, quirky_pages, train, monkeypatch, capsys
):
    monkeypatch.setattr(extract_command, "finish_work", lambda *_: None)
    train(make(quirky_pages(8)))
    call_command("extract")
    assert not capsys.readouterr().err
    Training.objects.update(base_version=1)
    call_command("extract")
    assert "until you run `keymark train` again" in capsys.readouterr().err


def test_the_button_queues_the_job_and_the_page_reports_it(make, quirky_pages, client):
    collection = make(quirky_pages(8))
    assert "uses the built-in model" in client.get(reverse("train", args=[collection.pk])).text
    page = client.post(reverse("start-training", args=[collection.pk]), follow=True).text
    assert "Training…" in page
    assert "Train it to learn" not in page
    assert not Training.objects.exists()

    work_until_done()
    page = client.get(reverse("train", args=[collection.pk])).text
    assert "has its own model" in page
    assert f"{100 * Training.objects.get().f_after:.1f}" in page
    client.post(reverse("forget-training", args=[collection.pk]))
    assert not TrainedModel.objects.exists()


def test_the_change_is_the_difference_of_the_scores_shown():
    assert Training(f_before=0.4976, f_after=0.5384).gain == pytest.approx(0.538 - 0.498)


def test_it_learns_that_a_course_names_a_subject_where_it_first_comes_up(make, train):
    # Each noun is in two neighbouring lessons, in the same words, and is a subject of the first.
    groups = [[f"{a}{b}" for b in NOUNS[:16]] for a in NOUNS[:13]]
    pages = []
    for number, (old, new) in enumerate(pairwise(groups)):
        nouns = random.Random(number).sample(old + new, 32)
        pages.append((" ".join(f"It is in the {noun}." for noun in nouns), new))
    collection = make(pages)
    assert stored_f(collection, pages) < 0.6
    train(collection)
    assert stored_f(collection, pages) > 0.85
