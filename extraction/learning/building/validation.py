"""Score the recipe on data that it did not train on, without touching a test set."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from extraction.evaluation import Counts
from extraction.learning.building.corpus import Sample, View
from extraction.learning.building.fitting import Settings
from extraction.learning.building.training import train
from extraction.learning.description import COLLECTION_COLUMNS
from extraction.learning.labels import f_score, score_terms
from extraction.learning.ranking import Ranking


def cross_validate(
    books: Sequence[Sample],
    papers: Sequence[Sample],
    abstracts: Sequence[Sample],
    held_out_abstracts: Sequence[Sample],
    settings: Settings,
) -> dict[str, float]:
    """F for each source, leaving out one book and a share of the papers at a time."""
    names = list(dict.fromkeys(sample.source for sample in books))
    counts: dict[str, list[Counts]] = defaultdict(list)
    for fold, name in enumerate(names):
        left_out = [
            *(sample for sample in books if sample.source == name),
            *papers[fold :: len(names)],
            *held_out_abstracts[fold :: len(names)],
        ]
        model = train(
            [one for one in (*books, *papers, *abstracts) if one not in left_out], settings
        )
        for sample in left_out:
            if sample.view is View.WHOLE:
                description = sample.description
                if not sample.is_book:
                    features = description.inputs.features.copy()
                    features[:, COLLECTION_COLUMNS] = 0
                    description = replace(
                        description, inputs=replace(description.inputs, features=features)
                    )
                top = 10 if sample in held_out_abstracts else 15
                chosen = Ranking(description, model).best(top)
                counts[f"{sample.source} F@{top}"].append(
                    score_terms(description.terms, chosen, sample.gold)
                )
    return {name: f_score(counts[name]) for name in sorted(counts)}
