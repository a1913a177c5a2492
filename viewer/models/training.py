"""A collection's last training, and the models that it gave."""

from django.db import models

from viewer.models.collections import Collection


class Training(models.Model):
    collection = models.OneToOneField(Collection, models.CASCADE, primary_key=True)
    finished = models.DateTimeField(auto_now=True)
    base_version = models.BigIntegerField()
    """Of the built-in model. An adaptation of one means nothing to another."""
    refusal = models.TextField(default="")
    """Why the last request trained nothing. The other fields still tell of the one before."""
    object_count = models.PositiveIntegerField(default=0)
    subject_count = models.PositiveIntegerField(default=0)
    decision_count = models.PositiveIntegerField(default=0)
    f_before = models.FloatField(default=0)
    f_after = models.FloatField(default=0)

    def __str__(self) -> str:
        return f"Training of {self.collection}"

    @property
    def is_better(self) -> bool:
        return self.f_after > self.f_before

    @property
    def gain(self) -> float:
        """Between the scores as they are shown, so that the three figures add up."""
        return (round(100 * self.f_after, 1) - round(100 * self.f_before, 1)) / 100


class TrainedModel(models.Model):
    training = models.ForeignKey(Training, models.CASCADE, related_name="trained_models")
    held_out = models.JSONField()
    """The ids of the objects that it serves because it never saw them. Empty: all the others."""
    text = models.TextField()
    digest = models.CharField(max_length=32, db_index=True)

    def __str__(self) -> str:
        return self.digest
