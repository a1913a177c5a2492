from html import escape

import pytest

from viewer.services.analysis.pipeline import work_until_done
from viewer.services.intake.importing import import_path


def _page(body):
    if "<html" in body:
        return body
    return f'<!DOCTYPE html><html lang="en"><meta charset="utf-8"><body>{body}</body></html>'


def _record(title, subjects):
    fields = "".join(f"<dc:subject>{escape(subject)}</dc:subject>" for subject in subjects)
    return (
        '<oai_dc:dc xmlns:oai_dc="http://www.openarchives.org/OAI/2.0/oai_dc/"'
        ' xmlns:dc="http://purl.org/dc/elements/1.1/">'
        f"<dc:title>{escape(title)}</dc:title>{fields}</oai_dc:dc>"
    )


@pytest.fixture
def write_course(tmp_path):
    """Write `{folder: {"title": ..., "subjects": [...], file name: content}}` and give its path.

    A folder with neither title nor subjects gets no record. A page may be just its body.
    """

    def write(objects, name="course"):
        for folder_name, parts in objects.items():
            folder = tmp_path / name / folder_name
            folder.mkdir(parents=True, exist_ok=True)
            files = {key: parts[key] for key in parts if key not in ("title", "subjects")}
            if len(files) < len(parts):
                files["dublin_core.xml"] = _record(
                    parts.get("title", folder_name), parts.get("subjects", ())
                )
            for file_name, content in files.items():
                text = _page(content) if file_name.endswith(".html") else content
                (folder / file_name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def make_collection(db, write_course):
    """Write a course, import it and, unless told not to, do all its background work."""

    def make(objects, name="course", methods=None, extract=True):
        collection = import_path(write_course(objects, name), name).collection
        if methods:
            collection.method_ids = list(methods)
            collection.save(update_fields=["method_ids"])
        if extract:
            work_until_done()
        collection.refresh_from_db()
        return collection

    return make


@pytest.fixture
def course():
    """Two objects of two pages each. "Colonial politics" is absent from the text."""
    return {
        "tea": {
            "title": "The road to revolution",
            "subjects": ["Tea Act", "Boston Tea Party", "Stamp Act", "Colonial politics"],
            "1-stamps.html": "<h1>The Stamp Act</h1><p>Parliament passed the Stamp Act in 1765."
            " The Stamp Act taxed newspapers and legal papers, and angry colonists answered"
            " with a boycott of British goods.</p>",
            "2-tea.html": "<h1>The Tea Act</h1><p>The Tea Act gave the East India Company a"
            " monopoly. Colonists threw the tea into the harbour at the <b>Boston Tea Party</b>,"
            " and Parliament closed the port of Boston.</p>",
        },
        "volcanoes": {
            "title": "Volcanoes",
            "subjects": ["lava", "basalt columns", "magma chamber"],
            "1-magma.html": "<h1>Magma</h1><p>Molten rock gathers in a magma chamber under the"
            " volcano. When the pressure in the magma chamber grows, lava reaches the surface"
            " through a narrow vent.</p>",
            "2-basalt.html": "<h1>Basalt</h1><p>Thick lava cools slowly and cracks into basalt"
            " columns. Most basalt columns have six sides, and some of them stand as tall as a"
            " house on the coast of Ireland.</p>",
        },
    }


@pytest.fixture
def collection(make_collection, course):
    """`course`, imported and extracted with the default methods."""
    return make_collection(course)
