"""Score the recipe on data that it did not train on, without touching a test set."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from extraction.evaluation import Counts
from extraction.learning.building.corpus import Sample, View
from extraction.learning.building.training import train
from extraction.learning.description import COLLECTION_COLUMNS, Description
from extraction.learning.labels import CUT, f_score, score_terms
from extraction.learning.ranking import Ranking

_CUT_OF_ABSTRACTS = 10


def cross_validate(
    samples: Sequence[Sample], papers: Sequence[Sample], held_out_abstracts: Sequence[Sample]
) -> dict[str, float]:
    """F for each source, leaving out of `samples` one book and a share of `papers` at a time."""
    books = sorted({sample.source for sample in samples if sample.is_book})
    counts: dict[str, list[Counts]] = defaultdict(list)
    for fold, book in enumerate(books):
        left_out = {*papers[fold :: len(books)], *(one for one in samples if one.source == book)}
        model = train([sample for sample in samples if sample not in left_out])
        cuts = {sample: CUT for sample in left_out if sample.view is View.WHOLE}
        cuts |= dict.fromkeys(held_out_abstracts[fold :: len(books)], _CUT_OF_ABSTRACTS)
        for sample, cut in cuts.items():
            description = sample.description if sample.is_book else _alone(sample.description)
            ranking = Ranking(description, model)
            found = score_terms(ranking.terms, ranking.best(cut), sample.gold)
            counts[f"{sample.source} F@{cut}"].append(found)
    return {name: f_score(counts[name]) for name in sorted(counts)}


def _alone(description: Description) -> Description:
    features = description.inputs.features.copy()
    features[:, COLLECTION_COLUMNS] = 0
    return replace(description, inputs=replace(description.inputs, features=features))
