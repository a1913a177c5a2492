from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps


def count_terms(apps: StateApps, editor: BaseDatabaseSchemaEditor) -> None:
    for collection in apps.get_model("viewer", "Collection").objects.all():
        collection.term_count = collection.terms.count()
        collection.save(update_fields=["term_count"])


class Migration(migrations.Migration):
    dependencies = [("viewer", "0003_list_indexes")]

    operations = [
        migrations.AddField(
            model_name="collection",
            name="term_count",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.RunPython(count_terms, migrations.RunPython.noop),
    ]
