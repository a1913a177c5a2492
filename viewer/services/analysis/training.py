"""Adapting `learned` to a collection's subjects and reviewers' decisions, as a background step."""

from collections import defaultdict
from collections.abc import Iterator

from django.db.models import Exists, OuterRef

from extraction.analysis import Analysis, Context
from extraction.learning.adapting.lessons import Example
from extraction.learning.adapting.validation import Adapted, TooLittleGoldError, adapt
from extraction.learning.model import built_in_version
from viewer.models import Collection, Decision, Document, TrainedModel, Training
from viewer.services.analysis import claims, queue
from viewer.services.analysis.contexts import Surroundings
from viewer.services.digests import digest_of
from viewer.services.review.decisions import replay
from viewer.services.review.exclusions import excluded_documents
from viewer.services.scores.scoring import gold_of
from viewer.services.stored import with_contents

_PAGES_OF_AN_OBJECT = 4
_NO = (Decision.Kind.REJECT, Decision.Kind.REMOVE)


def train(collection: Collection) -> None:
    """Store the report, and the models if they beat the built-in one."""
    examples = _Examples(collection)
    try:
        adapted = adapt(examples)
    except TooLittleGoldError as refusal:
        with claims.locked(collection.pk) as current:
            if current:
                Training.objects.get_or_create(collection=current, defaults={"base_version": 0})
                Training.objects.filter(collection=current).update(refusal=str(refusal))
        return
    with claims.locked(collection.pk) as current:
        if current is None:
            return
        forget(current)
        training = Training.objects.create(
            collection=current,
            base_version=built_in_version(),
            object_count=adapted.objects,
            subject_count=adapted.subjects,
            decision_count=sum(len(examples.decisions[group]) for group in adapted.held_out),
            f_before=adapted.before,
            f_after=adapted.after,
        )
        if training.is_better:
            TrainedModel.objects.bulk_create(_models(training, adapted))
            queue.queue_extraction(current)


def forget(collection: Collection) -> None:
    """Go back to the built-in model."""
    with claims.locked(collection.pk):
        if TrainedModel.objects.filter(training=collection.pk).exists():
            queue.queue_extraction(collection)
        Training.objects.filter(collection=collection).delete()


def _models(training: Training, adapted: Adapted) -> list[TrainedModel]:
    served: dict[str, list[str]] = defaultdict(list)
    wholes = training.collection.documents.filter(kind=Document.Kind.OBJECT)
    for group, path in wholes.values_list("digest", "learning_object__path"):
        if group in adapted.held_out:
            served[adapted.held_out[group]].append(path)
    return [
        TrainedModel(training=training, held_out=paths, text=text, digest=digest_of(text))
        for text, paths in [(adapted.model, []), *served.items()]
    ]


class _Examples:
    """Reviewed objects first, then the rest in an order that only their texts decide.

    Objects with the same text form one group, or each would give the other's answers away.
    """

    def __init__(self, collection: Collection) -> None:
        self._surroundings = Surroundings(collection)
        self._documents = collection.documents.exclude(pk__in=excluded_documents(collection))
        self.decisions: dict[str, set[int]] = defaultdict(set)

    def __iter__(self) -> Iterator[Example]:
        is_reviewed = Exists(Decision.objects.filter(learning_object=OuterRef("learning_object")))
        wholes = self._documents.filter(kind=Document.Kind.OBJECT).annotate(reviewed=is_reviewed)
        in_order = wholes.order_by("-reviewed", "digest", "path")
        for whole, content in with_contents(in_order, self._surroundings.repeats):
            decisions = list(Decision.objects.filter(learning_object=whole.learning_object_id))
            if not (decisions or whole.subjects):
                continue
            self.decisions[whole.digest].update(decision.pk for decision in decisions)
            rejected = [decision.phrase for decision in decisions if decision.kind in _NO]
            context = Context(self._surroundings.context(whole).frequencies)
            pages = self._documents.filter(
                learning_object=whole.learning_object_id, kind=Document.Kind.PAGE
            )
            some = with_contents(
                pages.order_by("digest")[:_PAGES_OF_AN_OBJECT], self._surroundings.repeats
            )
            for document, text in [(whole, content), *some]:
                if not document.is_page or text.blocks != content.blocks:
                    analysis = Analysis(text, context)
                    gold = gold_of(analysis, replay(document.subjects, decisions))
                    yield Example(whole.digest, analysis, gold, rejected, document.is_page)
