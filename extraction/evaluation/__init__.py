"""Keywords against gold: counts that add up, and the metrics derived from them."""

from extraction.evaluation.assessment import Assessment, Outcome, SubjectResult, assess
from extraction.evaluation.gold import Gold, Subject
from extraction.evaluation.metrics import METRICS, Counts, Metric
from extraction.evaluation.scores import CUTS, Scores, evaluate

__all__ = [
    "CUTS",
    "METRICS",
    "Assessment",
    "Counts",
    "Gold",
    "Metric",
    "Outcome",
    "Scores",
    "Subject",
    "SubjectResult",
    "assess",
    "evaluate",
]
