"""Which `learned` model each of a collection's documents gets."""

from functools import lru_cache

from extraction.learning.model import built_in_version
from viewer.models import Collection, Document, TrainedModel


class CollectionModels:
    """An object that training used gets the model that was trained without it."""

    def __init__(self, collection: Collection) -> None:
        current = TrainedModel.objects.filter(
            training=collection.pk, training__base_version=built_in_version()
        )
        rows = list(current.values_list("digest", "held_out"))
        by_path = {path: digest for digest, paths in rows for path in paths}
        held_out = collection.learning_objects.filter(path__in=by_path).values_list("pk", "path")
        self._by_object = {pk: by_path[path] for pk, path in held_out}
        self._general = next((digest for digest, paths in rows if not paths), "")

    def digest_for(self, document: Document) -> str:
        """Empty for the built-in model."""
        return self._by_object.get(document.learning_object_id, self._general)

    def text_for(self, document: Document) -> str | None:
        digest = self.digest_for(document)
        try:
            return _text(digest) if digest else None
        except TrainedModel.DoesNotExist:  # Replaced just now, which queued the document again.
            return None


@lru_cache(maxsize=32)
def _text(digest: str) -> str:
    return TrainedModel.objects.filter(digest=digest).values_list("text", flat=True)[:1].get()
