"""Adapt the model, and measure on objects that it has not seen whether that helped."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from extraction.errors import KeymarkError
from extraction.evaluation import Counts
from extraction.learning.adaptation import read_adaptation
from extraction.learning.adapting.correction import fit_adaptation
from extraction.learning.adapting.lessons import Example, prepare
from extraction.learning.description import describe
from extraction.learning.labels import CUT, f_score, score_terms
from extraction.learning.model import built_in_model
from extraction.learning.ranking import Ranking
from extraction.plurals import counted

FEWEST_OBJECTS = 5
FEWEST_SUBJECTS = 30
_FOLDS = 10


class TooLittleGoldError(KeymarkError):
    """A collection has too few subjects to learn from and to check the result on."""


@dataclass(frozen=True)
class Adapted:
    objects: int
    subjects: int
    """Those that it could learn from: the ones among the model's candidates."""
    before: float
    after: float
    """F at `CUT` keywords, with every object scored by a model that never saw it."""
    model: str
    """Trained on all the groups, for documents outside them."""
    held_out: dict[str, str]
    """For each group, the model that was trained without it."""


def adapt(examples: Iterable[Example]) -> Adapted:
    """`examples` is read twice, to learn and to score, so that only one text is held at a time."""
    lessons = prepare(examples)
    scored = [lesson for lesson in lessons if lesson.is_scored]
    objects = len({lesson.group for lesson in scored})
    subjects = sum(int(lesson.experience.labels.sum()) for lesson in scored)
    if objects < FEWEST_OBJECTS or subjects < FEWEST_SUBJECTS:
        raise TooLittleGoldError(
            f"Training needs at least {FEWEST_OBJECTS} different English objects with subjects, "
            f"and {FEWEST_SUBJECTS} subjects that occur in their texts. This collection has "
            f"{counted(objects, 'such object')} and {counted(subjects, 'such subject')}. "
            "Import more records, or accept suggestions in Review."
        )
    groups = dict.fromkeys(lesson.group for lesson in (*scored, *lessons))
    folds = {group: number % _FOLDS for number, group in enumerate(groups)}
    models = {
        fold: fit_adaptation([one for one in lessons if folds[one.group] != fold], folds).to_text()
        for fold in set(folds.values())
    }
    held_out = {group: models[fold] for group, fold in folds.items()}
    before, after = zip(*islice(_scores(examples, held_out), len(scored)), strict=True)
    general = fit_adaptation(lessons, folds).to_text()
    return Adapted(len(scored), subjects, f_score(before), f_score(after), general, held_out)


def _scores(examples: Iterable[Example], held_out: Mapping[str, str]) -> Iterator[list[Counts]]:
    """For each object, its counts by the built-in model and by its fold's."""
    for example in examples:
        if (
            example.is_scored
            and example.group in held_out
            and (found := describe(example.analysis))
        ):
            adaptations = (None, read_adaptation(held_out[example.group]))
            rankings = (Ranking(found, built_in_model(), each) for each in adaptations)
            yield [score_terms(each.terms, each.best(CUT), example.gold) for each in rankings]
