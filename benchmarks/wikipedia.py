"""Wikify!'s three rankings, its disambiguation, and WikiRank, all on the shipped index."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from benchmarks.common import (
    DATA,
    Table,
    benchmark_path,
    benchmark_rows,
    reference_score,
    scratch_data_folder,
)
from extraction.analysis import Analysis
from extraction.document import Document
from extraction.methods import get_method
from extraction.readers.documents import read_documents
from extraction.text.matching import phrase_keys
from extraction.wikipedia import load_index
from extraction.wikipedia.building.dump import read_pages
from extraction.wikipedia.building.wikitext import Article, read_article
from extraction.wikipedia.disambiguation import disambiguate
from extraction.wikipedia.spots import document_spots

_PUBLISHED = {
    "wikify-tfidf": (41.91, 43.73, 42.82),
    "wikify-chi2": (41.44, 43.17, 42.30),
    "wikify": (53.37, 55.90, 54.63),
}
# The concept that each chapter is about, and the names for it that are deleted from the text.
_CHAPTERS = {
    "06": (
        "American Revolutionary War",
        "(American )?(Revolutionary War|War (of|for) Independence)|(American )?Revolution",
    ),
    "15": ("American Civil War", "(American )?Civil War"),
    "27": ("World War II", "World War (II|Two)|Second World War|WWII"),
}


def report() -> Iterator[Table]:
    os.environ["KEYMARK_DATA"] = str(scratch_data_folder())  # which holds no index of its own
    load_index.cache_clear()
    pages = read_pages(DATA / "wikipedia" / "heldout-85.xml.bz2")
    articles = [read_article(page.wikitext, page.site) for page in pages if page.redirect is None]
    yield rankings(articles)
    yield disambiguation(articles)
    yield _wiki20()
    yield _unnamed_concepts()


def rankings(articles: Sequence[Article]) -> Table:
    analyses = [Analysis(Document.from_text(article.text)) for article in articles]
    gold = [set(phrase_keys([link.anchor for link in article.links])) for article in articles]
    wanted = sum(map(len, gold))
    rows = []
    for method_id, published in _PUBLISHED.items():
        hits = returned = 0
        for analysis, anchors in zip(analyses, gold, strict=True):
            keywords = analysis.keywords(get_method(method_id))
            hits += len(anchors.intersection(phrase_keys([keyword.text for keyword in keywords])))
            returned += len(keywords)
        ours = 100 * hits / returned, 100 * hits / wanted, 200 * hits / (returned + wanted)
        rows.append((f"`{method_id}`", *ours, *published))
    return Table(
        "Wikify! on held-out Wikipedia articles",
        ("Method", "P", "R", "F", "Paper's P", "Paper's R", "Paper's F"),
        rows,
        f"{len(articles)} articles with {wanted:,} distinct anchors, 6% of the words, the exact "
        "matcher, micro-averaged. The paper had other articles, and all of Wikipedia as its index.",
    )


def disambiguation(articles: Sequence[Article]) -> Table:
    right: Counter[str] = Counter()
    links = 0
    for article in articles:
        for target, commonest, chosen in _meanings(article):
            links += 1
            right.update({"Most common sense": commonest == target, "By context": chosen == target})
    baseline_errors = links - right["Most common sense"]
    rows = [
        (name, 100 * hits / links, links - hits, 100 - 100 * (links - hits) / baseline_errors)
        for name, hits in right.items()
    ]
    return Table(
        "Disambiguation on the same articles",
        ("Choice", "Right, %", "Errors", "Errors removed, %"),
        rows,
        f"The {links:,} distinct links whose anchor is spotted and whose article is among the "
        "anchor's known senses. Only the plain text is seen.",
    )


def _meanings(article: Article) -> Iterator[tuple[str, str, str]]:
    """For each link that can be got right: its target, the commonest sense, and our choice."""
    spots = document_spots(Analysis(Document.from_text(article.text)))
    index, every = spots.index, np.arange(len(spots.rows))
    chosen = disambiguate(spots, every, spots.candidates.spell(every)).tolist()
    spot_of = dict(zip(spots.candidates.phrases.keys.tolist(), every.tolist(), strict=True))
    keys = phrase_keys([link.anchor for link in article.links])
    for key, target in set(zip(keys, (link.target for link in article.links), strict=True)):
        if (spot := spot_of.get(key)) is not None:
            senses = [index.title(node) for node in index.senses(spots.rows[spot])]
            if target in senses:
                yield target, senses[0], index.title(chosen[spot])


def _wiki20() -> Table:
    analyses = {
        row["id"]: Analysis(Document.from_text(row["text"], row["title"]))
        for row in benchmark_rows("wiki20.test")
    }
    rows = []
    for method in map(get_method, ("wikify", "wikirank")):
        titles = {
            name: [keyword.article or "" for keyword in analysis.keywords(method, 20)]
            for name, analysis in analyses.items()
        }
        rows.append((f"`{method.id}`", *reference_score(benchmark_path("wiki20.test"), titles, 10)))
    return Table("The top 10 articles on wiki20", ("Method", "P", "R", "F"), rows)


def _unnamed_concepts() -> Table:
    rows = []
    for number, (concept, names) in _CHAPTERS.items():
        (folder,) = (DATA / "courses" / "test" / "us-history").glob(f"{number}-*")
        pages = (page for path in sorted(folder.glob("*.html")) for _, page in read_documents(path))
        text = re.sub(rf"\b({names})\b", "", Document.joined(pages).prose, flags=re.IGNORECASE)
        keywords = Analysis(Document.from_text(text)).keywords(get_method("wikirank"))
        titles = [keyword.article or "" for keyword in keywords]
        rank = titles.index(concept) + 1 if concept in titles else f"over {len(titles)}"
        rows.append((number, concept, rank, "; ".join(titles[:3])))
    return Table(
        "WikiRank on us-history chapters, with every name of the concept deleted",
        ("Chapter", "Concept", "Rank", "Top 3"),
        rows,
    )
