import gzip
import subprocess
import sys

import numpy as np
import pytest
from django.core.management import call_command

from extraction import extract
from extraction.errors import KeymarkError, UnreadableError
from extraction.text.matching import phrase_keys
from extraction.wikipedia import load_index, loading, shipped_index, storage
from extraction.wikipedia.building import build
from extraction.wikipedia.building.build import build_index
from extraction.wikipedia.loading import SHIPPED_INDEX, open_index, own_index_path

PAGES = {
    "Drinks": "Some [[green tea]]s and [[Green tea|green tea]] with [[milk]]. {{box|[[sugar]]}}",
    "Shops": "We sell Green Tea, [[Cow juice|milk]] and [[Milk (film)|Milk]] in [[1999]].",
    "Farms": "No green-tea or milk here, but [[Old name|goats]] and [[Away|sheep]].",
    "Cow juice": "#REDIRECT [[Milk]]",
    "Old name": "#redirect [[Newer name]]",
    "Newer name": "#REDIRECT [[Goat#Kinds]]",
    "Away": "#REDIRECT [[Category:Sheep]]",
    "Loop": "#REDIRECT [[Loop]]",
    "Talk:Drinks": "[[green tea]] [[gossip]]",
}


def keys(*phrases):
    return np.array(phrase_keys(phrases), np.uint64)


def senses(index, phrase):
    (row,) = index.find_phrases(keys(phrase))[1]
    return {index.title(node): links for node, links in index.senses(row).items()}


@pytest.mark.parametrize("batch_characters", [1, 1000])
def test_counts_are_of_articles(own_index, monkeypatch, batch_characters):
    monkeypatch.setattr(build, "_BATCH_CHARACTERS", batch_characters)
    index = own_index(PAGES)
    counts = index.phrase_counts(keys("green tea", "milk", "goat", "shop"))
    assert index.articles == 3
    assert counts.links.tolist() == [1, 2, 1, 0]
    assert counts.articles.tolist() == [3, 3, 1, 0]
    assert counts.lower_case_articles.tolist() == [2, 3, 1, 0]
    assert counts.senses.tolist() == [1, 2, 1, 0]
    assert counts.in_links.tolist() == [1, 2, 1, 0]
    words = index.word_counts(keys("tea", "goat"))
    assert words.articles.tolist() == [3, 0]
    assert words.links.tolist() == [1, 0]
    assert words.capitalised.tolist() == [0.25, 0]


def test_redirects_are_followed_and_other_links_dropped(own_index):
    index = own_index(PAGES)
    assert senses(index, "milk") == {"Milk": 2, "Milk (film)": 1}
    assert senses(index, "goats") == {"Goat": 1}
    assert not index.phrase_counts(keys("sugar", "1999", "sheep", "gossip")).links.any()


def test_order_and_compression_change_nothing(write_dump, tmp_path):
    first, second = dict(list(PAGES.items())[:2]), dict(list(PAGES.items())[2:])
    plain = write_dump(second, "b.xml")
    zipped = tmp_path / "b.xml.gz"
    zipped.write_bytes(gzip.compress(plain.read_bytes()))
    build_index([write_dump(first, "a.xml"), plain, plain], tmp_path / "one")
    build_index([zipped, write_dump(first, "a.xml.bz2")], tmp_path / "two")
    assert (tmp_path / "one").read_bytes() == (tmp_path / "two").read_bytes()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not a MediaWiki dump"),
        (b"BZh91AY&SY", "cannot be read"),
        (b"<mediawiki><page>", "cannot be read"),
        (b"<html/>", "not a MediaWiki dump"),
        (b"<mediawiki/>", "no article with a link"),
    ],
)
def test_a_bad_dump_leaves_the_old_index(own_index, data_folder, tmp_path, content, message):
    fingerprint = own_index(PAGES).fingerprint
    (tmp_path / "bad").write_bytes(content)
    with pytest.raises(UnreadableError, match=message):
        build_index([tmp_path / "bad"], own_index_path())
    assert list(data_folder.iterdir()) == [own_index_path()]
    assert load_index().fingerprint == fingerprint


def test_the_command_builds_and_packs_an_index_that_replaces_the_shipped_one(
    write_dump, data_folder, tmp_path, pytestconfig
):
    command = ["manage.py", "build_wikipedia", write_dump(PAGES), "--pack", tmp_path / "p.zip"]
    output = subprocess.check_output([sys.executable, *command], cwd=pytestconfig.rootpath)
    assert b"3 articles and 3 anchors" in output
    assert [keyword.article for keyword in extract("Goats in Boston", "wikify", 5)] == ["Goat"]
    _, arrays = storage.read(own_index_path())
    for name, values in storage.unpack(tmp_path / "p.zip").items():
        assert values.tolist() == arrays[name].tolist()


@pytest.mark.parametrize("pack", [".", "absent/index.zip"])
def test_an_impossible_pack_is_refused_before_building(write_dump, data_folder, tmp_path, pack):
    with pytest.raises(KeymarkError, match="--pack must name a file"):
        call_command("build_wikipedia", write_dump(PAGES), pack=tmp_path / pack)
    assert not data_folder.exists()


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data[:-9], "Build it again"),
        (lambda data: b"", "Build it again"),
        (lambda data: data.replace(b'"format": 1', b'"format": 0'), "another format"),
        (lambda data: data.replace(b'"tokeniser": "', b'"tokeniser":"x'), "splits words"),
    ],
)
def test_an_unusable_index_is_refused(own_index, tmp_path, damage, message):
    own_index(PAGES)
    (tmp_path / "damaged").write_bytes(damage(own_index_path().read_bytes()))
    with pytest.raises(UnreadableError, match=message):
        open_index(tmp_path / "damaged")


def test_the_shipped_index_is_unpacked_mended_or_held_in_memory(
    own_index, data_folder, tmp_path, monkeypatch
):
    own_index(PAGES)
    storage.pack(tmp_path / "shipped.zip", *storage.read(own_index_path()))
    monkeypatch.setattr(loading, "SHIPPED_INDEX", tmp_path / "shipped.zip")
    uncached = shipped_index.__wrapped__
    assert uncached().articles == 3
    (unpacked,) = data_folder.glob("*.cache")
    unpacked.write_bytes(b"damaged")
    assert uncached().articles == open_index(unpacked).articles == 3
    monkeypatch.setenv("KEYMARK_DATA", str(unpacked / "cannot be made"))
    assert senses(uncached(), "goat") == {"Goat": 1}


def test_the_shipped_index_is_small_enough():
    assert SHIPPED_INDEX.stat().st_size <= 25_000_000


def test_a_real_dump(shared_data, tmp_path):
    build_index([shared_data / "wikipedia" / "raw-dump-excerpt.xml.bz2"], tmp_path / "index")
    index = open_index(tmp_path / "index")
    assert "Political philosophy" in senses(index, "political philosophy")
    labels = bytes(storage.read(tmp_path / "index")[1]["labels"]).decode()
    for markup in ("{{", "}}", "[[", "]]", "<ref", "File:", "Image:", "Category:", "thumb|", "''"):
        assert markup not in labels


def test_many_keys_are_looked_up_in_parts():
    index = shipped_index()
    rows = np.arange(0, len(index.phrase_keys), 11)
    with_strangers = np.stack([index.phrase_keys[rows] + 1, index.phrase_keys[rows]], axis=1)
    positions, found = index.find_phrases(with_strangers.ravel())
    assert positions.tolist() == list(range(1, 2 * len(rows), 2))
    assert found.tolist() == rows.tolist()
