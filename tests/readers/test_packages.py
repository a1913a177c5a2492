"""Real packages and courses, against their model-labelled expected values."""

import json
import re

from tests.readers.samples import texts

# Its expected title is its pages' <title>; the book's own record has the full one.
TITLES = {"epub/french-unpacked": "Guide Hachette des Vins 2011"}


def folded(subjects):
    parts = (part for subject in subjects for part in re.split(r"[;|]", subject))
    return {" ".join(part.split()).casefold() for part in parts} - {""}


def faults(expected, objects):
    pages = {page.id: (found, page) for found in objects.values() for page in found.pages}
    live = [record for record in expected["records"] if not record.get("deleted")]
    subjects = [text for found in objects.values() for text in texts(found.subjects)]
    if folded(subjects) != folded(text for record in live for text in record["subjects"]):
        yield "subjects"
    if len(pages) != expected.get("content_pages", expected["html_pages"]):
        yield "page count"
    if expected["title"] and [found.title for found in objects.values()] != [expected["title"]]:
        yield "title"
    for record in live:
        for found, page in map(pages.get, record["covers"]):
            gold = found.subjects if page.own_subjects is None else page.own_subjects
            if folded(texts(gold)) != folded(record["subjects"]):
                yield f"gold of {page.id}"
    if check := expected["text_check"]:
        text = " ".join(pages[check["page"]][1].document.text.split())
        if check["phrase"] not in text or expected.get("must_not_appear", "\0") in text:
            yield "text"


def test_every_package_gives_its_subjects_coverage_and_text(shared_data, read):
    packages = json.loads((shared_data / "packages/expected.json").read_bytes())["packages"]
    assert len(packages) >= 28
    for name, expected in packages.items():
        objects, report = read(shared_data / "packages" / name)
        expected["title"] = TITLES.get(name, expected["title"])
        assert list(faults(expected, objects)) == [], name
        assert "failed" not in {outcome for outcome, _ in report.values()}, name


def test_packages_in_one_folder_stay_apart(shared_data, read):
    together, _ = read(shared_data / "packages")
    apart = [
        found for folder in shared_data.glob("packages/*/*") for found in read(folder)[0].values()
    ]

    def summary(objects):
        return sorted((len(found.pages), texts(found.subjects)) for found in objects)

    assert summary(together.values()) == summary(apart)


def test_the_history_course(shared_data, read):
    objects = read(shared_data / "courses/test/us-history")[0].values()
    pages, subjects = (
        sum(len(getattr(o, part)) for o in objects) for part in ("pages", "subjects")
    )
    assert (len(objects), pages, subjects) == (32, 169, 410)
