"""Whatever the bytes, reading gives a result or a named error."""

import io
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.errors import KeymarkError
from extraction.readers import read_source
from tests.readers.samples import DUBLIN_CORE, OTHER_DIALECTS, lom, texts

PAGE = """<html xmlns="http://www.w3.org/1999/xhtml" lang="en"><meta charset="utf-8">
    <title>Tides</title><meta name="keywords" content="moon, ebb"><nav><a href="#">Home</a></nav>
    <script type="application/ld+json">{"@graph": [{"keywords": ["a", "\\ud800\\u0000"]}]}</script>
    <h1>Tides</h1><ul><li>The <b>Moon</b></ul><table><tr><td>1<td>2</table><pre>a<br/>b</pre>"""
MANIFEST = f"""<manifest><metadata>{lom("Tides", "Moon")}<location>a.xml</location></metadata>
    <item identifierref="r"/><resource identifier="r" href="a.html"><file href="a.html"/></resource>
    </manifest>"""
SAMPLES = {
    name: content.encode()
    for name, content in {
        **DUBLIN_CORE,
        **OTHER_DIALECTS,
        "imsmanifest.xml": MANIFEST,
        "set.jsonl": '{"id": "a", "title": "T", "text": "Tides", "keyphrases": [["moon"]]}',
    }.items()
}
INSERTS = [b"<", b">", b"&", b'"', b"\0", b"\xff", b"\n", b",", b"<!--", b"<a/>", b"<?x y?>", b"[["]


@st.composite
def mutated(draw, content):
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(content)))
        end = start + draw(st.sampled_from([0, 1, 4, 40, len(content)]))
        copied = content[start:end] * 2
        new = draw(st.sampled_from([b"", copied, *INSERTS]) | st.binary(min_size=1, max_size=4))
        content = content[:start] + new + content[end:]
    return content


def zipped():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(zipfile.ZipInfo("é/a.html"), PAGE, zipfile.ZIP_DEFLATED)
        archive.writestr(zipfile.ZipInfo("é/a.xml"), "<dc><title>A</title></dc>")
    return content.getvalue()


@pytest.mark.parametrize(
    "samples",
    [SAMPLES, {"a.html": PAGE.encode()}, {"a.zip": zipped()}],
    ids=["records", "pages", "archives"],
)
@settings(max_examples=300)
@given(data=st.data())
def test_mutated_files_give_storable_text_or_a_named_error(tmp_path_factory, samples, data):
    name = data.draw(st.sampled_from(sorted(samples)))
    path = tmp_path_factory.getbasetemp() / name
    path.write_bytes(data.draw(mutated(samples[name])))
    with suppress(KeymarkError), read_source(path) as source:
        for found in source.objects():
            words = [found.id, found.title, found.document.text, *texts(found.subjects)]
            assert b"\0" not in "".join(words).encode()
        assert source.report
