"""The sample course that a new installation starts with."""

from pathlib import Path

from django.db import transaction

from viewer.models import Collection, Installation
from viewer.services.intake.importing import import_path

NAME = "Early United States History"
_FOLDER = Path(__file__).resolve().parents[2] / "sample"
_NOTE = (
    "A sample course that comes with Keymark. A language model wrote it, and its subjects are"
    " model-labelled, so its scores are no evidence of any method's quality. You can delete it."
)


@transaction.atomic
def offer_sample() -> bool:
    """Import the sample if this is the first start and there is no collection. Says if it did."""
    is_first_start = Installation.objects.filter(sample_offered=False).update(sample_offered=True)
    if not is_first_start or Collection.objects.exists():
        return False
    sample = import_path(_FOLDER, NAME).collection
    sample.note = _NOTE
    sample.save(update_fields=["note"])
    return True
