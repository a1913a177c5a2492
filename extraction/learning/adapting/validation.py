"""Adapt the model, and measure on objects that it has not seen whether that helped."""

from collections.abc import Iterable
from dataclasses import dataclass

from extraction.errors import KeymarkError
from extraction.evaluation import Counts
from extraction.learning.adapting.correction import fit_adaptation
from extraction.learning.adapting.lessons import Example, Lesson, prepare
from extraction.learning.labels import f_score
from extraction.learning.model import read_adaptation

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
    lessons = prepare(examples)
    scored = [lesson for lesson in lessons if lesson.whole and lesson.whole.gold.subjects]
    objects = len({lesson.group for lesson in scored})
    subjects = sum(int(lesson.experience.labels.sum()) for lesson in scored)
    if objects < FEWEST_OBJECTS or subjects < FEWEST_SUBJECTS:
        raise TooLittleGoldError(
            f"Training needs at least {FEWEST_OBJECTS} different English objects with subjects, "
            f"and {FEWEST_SUBJECTS} subjects that occur in their texts. This collection has "
            f"{objects} and {subjects}. Import more records, or accept suggestions in Review."
        )
    groups = dict.fromkeys(lesson.group for lesson in (*scored, *lessons))
    folds = {group: number % _FOLDS for number, group in enumerate(groups)}
    models = {
        fold: fit_adaptation([one for one in lessons if folds[one.group] != fold], folds).to_text()
        for fold in set(folds.values())
    }
    return Adapted(
        len(scored),
        subjects,
        f_score([_score(lesson, None) for lesson in scored]),
        f_score([_score(lesson, models[folds[lesson.group]]) for lesson in scored]),
        fit_adaptation(lessons, folds).to_text(),
        {group: models[fold] for group, fold in folds.items()},
    )


def _score(lesson: Lesson, model: str | None) -> Counts:
    assert lesson.whole is not None
    adaptation = read_adaptation(model) if model else None
    if adaptation is None or lesson.length not in adaptation.weights:
        return lesson.whole.score()
    keys = lesson.experience.keys
    return lesson.whole.score(adaptation.correction(lesson.length, lesson.traits, keys))
