from dataclasses import replace

import pytest

from extraction.analysis import Analysis
from extraction.keywords import Keyword
from extraction.methods import METHODS
from viewer.models import Collection, Document, Result
from viewer.services import editing, installation
from viewer.services.analysis import claims, extracting, pipeline, queue
from viewer.services.analysis.pipeline import work_until_done
from viewer.services.intake.importing import import_path
from viewer.services.intake.sample import offer_sample
from viewer.services.stored import content_of, keywords_of

pytestmark = pytest.mark.django_db

DEAD = "4194303:1.00"


@pytest.fixture
def small(make_collection, course):
    return make_collection(course, methods=["textrank", "tfidf-ilp"])


@pytest.fixture
def waiting(make_collection, course):
    return make_collection(course, methods=["textrank"], extract=False)


@pytest.fixture
def runs(monkeypatch):
    """The id of each method that is run from now on."""
    seen, keywords = [], Analysis.keywords

    def spy(self, method, top=None):
        seen.append(method.id)
        return keywords(self, method, top)

    monkeypatch.setattr(Analysis, "keywords", spy)
    return seen


def break_textrank(monkeypatch, on_text, action):
    textrank = METHODS["textrank"]

    def run(analysis, top):
        if on_text in analysis.document.text:
            action()
        return textrank.run(analysis, top)

    monkeypatch.setitem(METHODS, "textrank", replace(textrank, run=run))


def page(path):
    return Document.objects.get(kind="page", path=path)


def progress(collection):
    collection.refresh_from_db()
    return queue.progress_of(collection)


def test_every_document_gets_every_default_method(collection):
    defaults = [method.id for method in METHODS.values() if method.by_default]
    assert [list(keywords_of(one)) for one in collection.documents.all()] == [defaults] * 6
    textrank = keywords_of(page("volcanoes/1-magma.html"))["textrank"]
    assert "magma chamber" in [keyword.text for keyword in textrank]
    assert progress(collection) == queue.Progress(
        6, pending=0, failed_pages=0, failed_wholes=0, stage=""
    )


def test_progress_names_each_stage(waiting):
    stages = []
    while (now := progress(waiting)).is_busy:
        stages.append((now.stage, now.percent))
        pipeline.take_step(waiting.pk)
    assert stages == [
        ("Looking for repeated text", 0),
        ("Extracting keywords", 0),
        ("Finding anomalies", 100),
    ]


def test_results_do_not_depend_on_the_order_of_imports(write_course, course):
    sources = [write_course({name: parts}, name) for name, parts in course.items()]
    results = []
    for name, order in (("forwards", sources), ("backwards", sources[::-1])):
        for source in order:
            collection = import_path(source, name).collection
            work_until_done()
        results.append({one.path: keywords_of(one) for one in collection.documents.all()})
    assert results[0] == results[1]


def test_a_small_import_extracts_only_its_own_pages_until_a_refresh(
    make_collection, write_course, runs
):
    lessons = {f"{n}.html": f"<p>Survey site {n} records glacier retreat.</p>" for n in range(60)}
    collection = make_collection({"ice": lessons}, methods=["tfidf-sum", "textrank"])
    topics = ["Mitosis divides a cell", "Lava cools", "Tides rise", "Copper bends", "Rain falls"]
    menu = "<p>Example Open College course home</p>"
    extra = {f"{n}.html": f"{menu}<p>{topic} today.</p>" for n, topic in enumerate(topics)}
    runs.clear()
    import_path(write_course({"new": extra}, "extra"), "course")
    work_until_done()
    assert len(runs) == 6 * 2
    assert [block.repeated for block in content_of(page("new/0.html")).blocks] == [True, False]

    runs.clear()
    queue.queue_refresh(collection)
    pipeline.take_step(collection.pk)
    assert page("ice/0.html").state == "pending"
    assert keywords_of(page("ice/0.html"))["tfidf-sum"]
    work_until_done()
    assert runs == ["tfidf-sum"] * 67


def test_an_only_page_and_its_pseudo_document_are_extracted_once(make_collection, runs):
    collection = make_collection({"rock": {"1.html": "<p>Lava cools.</p>"}}, methods=["textrank"])
    whole, only_page = map(keywords_of, collection.documents.all())
    assert whole == only_page != {}
    assert runs == ["textrank"]


def test_a_material_import_refreshes_by_itself(make_collection, write_course):
    lessons = {f"{n}.html": f"<p>Site {n} records glacier retreat.</p>" for n in range(54)}
    collection = make_collection({"ice": lessons}, methods=["textrank"])
    for name, count, is_material in (("first", 5, False), ("second", 1, True)):
        extra = {f"{n}.html": f"<p>Ridge {n} of the {name} range.</p>" for n in range(count)}
        collection = import_path(write_course({name: extra}, name), "course").collection
        assert bool(collection.surveys_wanted) == is_material


def test_new_settings_rerun_only_what_they_change_and_keep_outside_results(small, runs):
    document = page("tea/2-tea.html")
    Result.of(document.pk, "outside:yake", Result.OUTSIDE, [Keyword("tea", 1)]).save()
    editing.change_settings(small, ["textrank", "tfidf-ilp"], 2)
    work_until_done()
    assert runs == ["tfidf-ilp"] * 6
    assert len(keywords_of(document)["tfidf-ilp"]) == 2

    editing.change_settings(small, ["textrank"], 2)
    work_until_done()
    assert list(keywords_of(document)) == ["textrank", "outside:yake"]


def test_a_new_version_of_a_method_is_redone(small, runs, monkeypatch):
    monkeypatch.setitem(METHODS, "textrank", replace(METHODS["textrank"], version=999))
    work_until_done()
    assert runs == ["textrank"] * 6


def test_a_failed_document_shows_its_cause_holds_up_no_other_and_can_be_retried(
    waiting, monkeypatch
):
    with monkeypatch.context() as patch:
        break_textrank(patch, "narrow vent", lambda: 1 / 0)
        work_until_done()
    failed = page("volcanoes/1-magma.html")
    assert (failed.state, failed.error) == ("failed", "ZeroDivisionError: division by zero")
    assert progress(waiting) == queue.Progress(
        6, pending=0, failed_pages=1, failed_wholes=1, stage=""
    )

    queue.retry_failed(waiting)
    work_until_done()
    assert set(waiting.documents.values_list("state", "error")) == {("done", "")}


def test_a_dead_process_loses_its_work_and_a_live_one_keeps_it(waiting):
    pipeline.take_step(waiting.pk)
    waiting.documents.update(claimed_by=DEAD, attempts=1)
    waiting.documents.filter(path="tea").update(claimed_by=claims.own_name())
    Collection.objects.update(importer=DEAD)
    work_until_done()
    assert [one.path for one in waiting.documents.exclude(state="done")] == ["tea"]
    assert progress(waiting).is_busy


def test_work_on_a_page_that_was_replaced_meanwhile_is_thrown_away(
    waiting, write_course, monkeypatch
):
    def replace_page():
        folder = write_course({"volcanoes": {"1-magma.html": "<p>Pumice floats.</p>"}})
        import_path(folder, "course")

    break_textrank(monkeypatch, "narrow vent", replace_page)
    work_until_done()
    assert keywords_of(page("volcanoes/1-magma.html"))["textrank"][0].text.startswith("Pumice")


def test_a_request_that_arrives_during_a_wrap_up_gets_another(waiting, monkeypatch):
    calls = []

    def refresh(collection):
        calls.append(collection.pk)
        if len(calls) == 1:
            queue.queue_wrap_up(collection)

    monkeypatch.setattr("viewer.services.review.findings.refresh", refresh)
    work_until_done()
    assert len(calls) == 2


def test_a_failed_survey_is_reported_and_extraction_goes_on(waiting, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("viewer.services.analysis.surveying.find_repeats", lambda pages: 1 / 0)
        work_until_done()
    assert progress(waiting).done == 6
    assert "repeated text failed. ZeroDivisionError" in waiting.error

    queue.retry_failed(waiting)
    work_until_done()
    assert Collection.objects.get().error == ""


def test_retrying_a_failed_training_trains_again(waiting, monkeypatch):
    monkeypatch.setattr("viewer.services.analysis.training.adapt", lambda examples: 1 / 0)
    queue.queue_training(waiting)
    work_until_done()
    waiting.refresh_from_db()
    assert waiting.error.startswith("Training failed.")
    queue.retry_failed(waiting)
    assert progress(waiting).stage == "Training"


def test_the_sample_is_offered_once_and_says_how_it_was_labelled(db):
    installation.found()
    assert offer_sample()
    sample = Collection.objects.get()
    assert (sample.object_count, sample.page_count) == (5, 20)
    assert "model-labelled" in sample.note
    editing.delete_collection(sample)
    assert not offer_sample()
    assert not Collection.objects.exists()


def test_reading_ahead_takes_only_the_start_of_a_long_page(make_collection, monkeypatch):
    numbers = make_collection({"table": {"page.html": f"<p>{'1,2; ' * 50_000}</p>"}}, extract=False)
    read, tokenise = [], extracting.tokenise
    monkeypatch.setattr(extracting, "tokenise", lambda text: read.append(text) or tokenise(text))
    extracting.read_ahead([numbers.pk])
    assert read == ["1,2; " * 4000]
