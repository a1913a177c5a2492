from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps


def drop_term_search(apps: StateApps, editor: BaseDatabaseSchemaEditor) -> None:
    """It is built again after migrating, with short beginnings of words indexed too."""
    if editor.connection.vendor == "sqlite":
        for event in ("insert", "delete", "update"):
            editor.execute(f"DROP TRIGGER IF EXISTS viewer_term_search_{event}")
        editor.execute("DROP TABLE IF EXISTS viewer_term_search")


class Migration(migrations.Migration):
    dependencies = [
        ("viewer", "0002_login_attempts"),
    ]

    operations = [
        migrations.RunPython(drop_term_search, migrations.RunPython.noop),
        migrations.RemoveIndex(
            model_name="term",
            name="term_subjects",
        ),
        migrations.AddIndex(
            model_name="learningobject",
            index=models.Index(
                models.F("collection"),
                models.Func("title", template="LOWER(SUBSTR(%(expressions)s, 1, 200))"),
                models.F("id"),
                name="object_by_title",
            ),
        ),
        migrations.AddIndex(
            model_name="learningobject",
            index=models.Index(fields=["collection", "word_count", "id"], name="object_by_size"),
        ),
        migrations.AddIndex(
            model_name="learningobject",
            index=models.Index(fields=["collection", "page_count", "id"], name="object_by_pages"),
        ),
        migrations.AddIndex(
            model_name="learningobject",
            index=models.Index(
                fields=["collection", "subject_count", "id"], name="object_by_subjects"
            ),
        ),
        migrations.AddIndex(
            model_name="term",
            index=models.Index(
                condition=models.Q(("is_subject", True)),
                fields=["collection", "-document_count", "folded", "is_subject"],
                name="subject_by_documents",
            ),
        ),
        migrations.AddIndex(
            model_name="term",
            index=models.Index(
                condition=models.Q(("is_subject", True)),
                fields=["collection", "folded", "is_subject"],
                name="subject_by_name",
            ),
        ),
    ]
