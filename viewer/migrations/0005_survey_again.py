from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps
from django.db.models import F


def survey_again(apps: StateApps, editor: BaseDatabaseSchemaEditor) -> None:
    """Frequencies now say which objects use each phrase, so they are counted again."""
    apps.get_model("viewer", "Survey").objects.update(frequencies=b"", digest="")
    apps.get_model("viewer", "Collection").objects.update(
        surveys_wanted=F("surveys_wanted") + 1, wrap_ups_wanted=F("wrap_ups_wanted") + 1
    )


class Migration(migrations.Migration):
    dependencies = [("viewer", "0004_term_count")]

    operations = [migrations.RunPython(survey_again, migrations.RunPython.noop)]
