"""What a collection gives the methods, and the versions that tell when a result is out of date."""

from functools import lru_cache

from extraction.analysis import Context, Method
from extraction.document import Document as Content
from extraction.frequencies import CollectionFrequencies
from extraction.methods import METHODS
from extraction.wikipedia import load_index
from viewer.models import Collection, Document, Survey
from viewer.services.analysis.trained_models import CollectionModels
from viewer.services.digests import digest_of
from viewer.services.review.blocking import Blocks


class Surroundings:
    """A collection's survey, settings, blocked phrases and models, read once for many documents."""

    def __init__(self, collection: Collection) -> None:
        self.collection = collection
        survey = Survey.objects.filter(pk=collection.pk).values_list("repeats", "digest").first()
        repeats, self._survey_digest = survey or ((), "")
        self.repeats = frozenset(repeats)
        self._frequencies = _frequencies(collection.pk, self._survey_digest) if survey else None
        self.blocks = Blocks(collection)
        self._models = CollectionModels(collection)

    def context(self, document: Document, explain: bool = False) -> Context:
        model = self._models.text_for(document)
        return Context(self._frequencies, model, self.blocks.phrases, explain)

    def versions(self, document: Document, content: Content) -> dict[str, str]:
        """For each method that is switched on, a digest of its input, blocked phrases apart."""
        marks = bytes(block.repeated for block in content.blocks)
        shared = digest_of(document.digest, marks, load_index().fingerprint)
        return {
            method.id: digest_of(
                shared,
                method.version,
                top_for(self.collection, method),
                method.uses_collection and self._survey_digest,
                method.uses_model and self._models.digest_for(document),
            )
            for method in self.collection.methods
        }


def top_for(collection: Collection, method: Method) -> int | None:
    """How many keywords the method is asked for; None for its own natural number."""
    return None if method.stores_natural_count else collection.keyword_count


def engine_version() -> str:
    methods = [(method.id, method.version, method.by_default) for method in METHODS.values()]
    return digest_of(methods, load_index().fingerprint)


@lru_cache(maxsize=4)
def _frequencies(collection_id: int, digest: str) -> CollectionFrequencies | None:
    stored = Survey.objects.filter(pk=collection_id, digest=digest)
    data = stored.values_list("frequencies", flat=True).first()
    return CollectionFrequencies.from_bytes(bytes(data)) if data else None
