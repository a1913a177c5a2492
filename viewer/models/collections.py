"""Collections, with what is known of each as a whole."""

from django.db import models

from extraction.analysis import Method
from extraction.methods import METHODS
from viewer.models.claimable import Claimable

DEFAULT_KEYWORD_COUNT = 15
MOST_KEYWORDS = 100
LONGEST_NAME = 200


class Collection(Claimable):
    """A course. It is claimed for the steps that need all of it: survey, training, wrap-up."""

    name = models.CharField(max_length=LONGEST_NAME, unique=True)
    note = models.TextField(default="", blank=True)
    """What a reader should know about it, such as where its subjects came from."""
    created = models.DateTimeField(auto_now_add=True)

    method_ids = models.JSONField(null=True, blank=True)
    """The methods to run; None for the default ones."""
    keyword_count = models.PositiveSmallIntegerField(default=DEFAULT_KEYWORD_COUNT)
    outside_methods = models.JSONField(default=dict, blank=True)
    """The label of each outside system whose results were loaded, by method id."""

    object_count = models.PositiveIntegerField(default=0)
    page_count = models.PositiveIntegerField(default=0)
    subject_count = models.PositiveIntegerField(default=0)
    term_count = models.PositiveIntegerField(default=0)
    """Of its keyword index, as last brought up to date."""

    importer = models.CharField(max_length=100, default="")
    """The process that is importing into it. Background work waits until there is none."""
    import_unfinished = models.BooleanField(default=False)
    """The last import is still running, or was cut short."""
    changed_pages = models.PositiveIntegerField(default=0)
    """Pages added, replaced or removed since the last survey."""
    # Counts, not flags: a request that arrives while its step is running must outlast the step.
    surveys_wanted = models.PositiveIntegerField(default=0)
    trainings_wanted = models.PositiveIntegerField(default=0)
    wrap_ups_wanted = models.PositiveIntegerField(default=0)
    engine_version = models.CharField(max_length=32, default="")
    """Of the methods and the Wikipedia index that its documents were last queued for."""

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    @property
    def methods(self) -> list[Method]:
        """Those of Keymark's own methods that run on it, in the order in which they are shown."""
        if self.method_ids is None:
            return [method for method in METHODS.values() if method.by_default]
        return [method for method in METHODS.values() if method.id in self.method_ids]

    @property
    def method_labels(self) -> dict[str, str]:
        """The label of every method that has results here, by id, outside systems last."""
        own = {method.id: method.label for method in self.methods}
        return own | dict(sorted(self.outside_methods.items()))


class Survey(models.Model):
    """What extraction needs to know of a whole collection."""

    collection = models.OneToOneField(Collection, models.CASCADE, primary_key=True)
    repeats = models.JSONField()
    """The keys of the blocks that most of its pages repeat."""
    frequencies = models.BinaryField()
    digest = models.CharField(max_length=32)
    """Of the frequencies."""

    def __str__(self) -> str:
        return f"Survey of {self.collection}"


class Import(models.Model):
    """One finished import, with its report."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="imports")
    source = models.TextField()
    created = models.DateTimeField(auto_now_add=True)
    objects_added = models.PositiveIntegerField(default=0)
    objects_updated = models.PositiveIntegerField(default=0)
    objects_unchanged = models.PositiveIntegerField(default=0)
    pages_added = models.PositiveIntegerField(default=0)
    pages_replaced = models.PositiveIntegerField(default=0)
    pages_removed = models.PositiveIntegerField(default=0)
    outcomes = models.JSONField(default=dict)
    """How many of its lines have each outcome."""

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.source


class ImportLine(models.Model):
    """What became of one file. An import's failures are stored first."""

    of = models.ForeignKey(Import, models.CASCADE, related_name="lines")
    path = models.TextField()
    outcome = models.CharField(max_length=10)
    detail = models.TextField()

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["of", "outcome", "id"], name="line_by_outcome")]

    def __str__(self) -> str:
        return self.path
