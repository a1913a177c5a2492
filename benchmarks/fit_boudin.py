"""Fit the logistic word weights and tune each λ, on the SemEval training set alone.

`python -m benchmarks.fit_boudin` rewrites extraction/data/boudin.json.
"""

import json
from functools import partial

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from benchmarks.common import benchmark_path, benchmark_rows, reference_score
from extraction.analysis import Analysis
from extraction.arrays import Floats
from extraction.document import Document
from extraction.methods.boudin import (
    PARAMETERS_FILE,
    WEIGHTINGS,
    Weighting,
    as_keywords,
    length_costs,
    problem_for,
)
from extraction.selection.ilp import select_by_ilp
from extraction.text.stems import reference_stemmer
from extraction.weighting import logistic_features, logistic_weights

TRAINING_SET = "semeval2010.train"
LAMBDAS = [hundredths / 100 for hundredths in range(2, 10)]
CREDIT = (
    "Fitted by benchmarks/fit_boudin.py on the SemEval-2010 task 5 training set (Kim, Medelyan, "
    "Kan and Baldwin 2010, as converted by Boudin, Mougard and Cram 2016)."
)


def fit_coefficients(analyses: dict[str, Analysis]) -> list[float]:
    """A word is a positive example if it is part of a reference keyphrase."""
    labels = []
    for row in benchmark_rows(TRAINING_SET):
        references = " ".join(variant for phrase in row["keyphrases"] for variant in phrase)
        stems = set(references.replace("-", " ").split())
        analysis = analyses[row["id"]]
        positions, words = analysis.vocabulary
        spellings = analysis.tokens.spell(positions[words.first], positions[words.first] + 1)
        labels += [reference_stemmer()(spelling) in stems for spelling in spellings]
    features = np.vstack([logistic_features(analysis) for analysis in analyses.values()])
    truth = np.array(labels, float)

    def loss_and_gradient(coefficients: Floats) -> tuple[float, Floats]:
        odds = features @ coefficients
        return np.logaddexp(0, odds).sum() - truth @ odds, (expit(odds) - truth) @ features

    return minimize(loss_and_gradient, np.zeros(features.shape[1]), jac=True).x.round(4).tolist()


def tune_lambda(analyses: dict[str, Analysis], weighting: Weighting) -> float:
    """The λ with the best F at 5 and at 10 together."""
    problems = {name: problem_for(each, weighting(each)) for name, each in analyses.items()}

    def f_measure(strength: float, count: int) -> float:
        predictions = {}
        for name, analysis in analyses.items():
            choice = select_by_ilp(problems[name], count, strength * analysis.shared(length_costs))
            predictions[name] = [keyword.text for keyword in as_keywords(analysis, choice)]
        return reference_score(benchmark_path(TRAINING_SET), predictions, count).f

    return max(LAMBDAS, key=lambda strength: f_measure(strength, 5) + f_measure(strength, 10))


def main() -> None:
    analyses = {
        row["id"]: Analysis(Document.from_text(row["text"], row["title"]))
        for row in benchmark_rows(TRAINING_SET)
    }
    coefficients = fit_coefficients(analyses)
    weightings = {name: weighting for name, (_, weighting) in WEIGHTINGS.items()}
    weightings["logistic"] = partial(logistic_weights, coefficients=coefficients)
    lambdas = {name: tune_lambda(analyses, weighting) for name, weighting in weightings.items()}
    fitted = {"credit": CREDIT, "coefficients": coefficients, "lambdas": lambdas}
    PARAMETERS_FILE.write_text(json.dumps(fitted, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
