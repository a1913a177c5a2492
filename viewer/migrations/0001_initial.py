import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Collection",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("claimed_by", models.CharField(default="", max_length=100)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("error", models.TextField(default="")),
                ("name", models.CharField(max_length=200, unique=True)),
                ("note", models.TextField(blank=True, default="")),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("method_ids", models.JSONField(blank=True, null=True)),
                ("keyword_count", models.PositiveSmallIntegerField(default=15)),
                ("outside_methods", models.JSONField(blank=True, default=dict)),
                ("object_count", models.PositiveIntegerField(default=0)),
                ("page_count", models.PositiveIntegerField(default=0)),
                ("subject_count", models.PositiveIntegerField(default=0)),
                ("importer", models.CharField(default="", max_length=100)),
                ("import_unfinished", models.BooleanField(default=False)),
                ("changed_pages", models.PositiveIntegerField(default=0)),
                ("surveys_wanted", models.PositiveIntegerField(default=0)),
                ("trainings_wanted", models.PositiveIntegerField(default=0)),
                ("wrap_ups_wanted", models.PositiveIntegerField(default=0)),
                ("engine_version", models.CharField(default="", max_length=32)),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Document",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("claimed_by", models.CharField(default="", max_length=100)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("error", models.TextField(default="")),
                ("subject_rows", models.JSONField(default=list)),
                (
                    "kind",
                    models.CharField(
                        choices=[("page", "Page"), ("object", "Pseudo-document")], max_length=10
                    ),
                ),
                ("path", models.TextField()),
                ("source_path", models.TextField()),
                ("position", models.PositiveIntegerField()),
                ("title", models.TextField()),
                ("has_own_subjects", models.BooleanField(default=False)),
                ("declared_language", models.TextField(default="")),
                ("word_count", models.PositiveIntegerField(default=0)),
                ("digest", models.CharField(max_length=32)),
                (
                    "state",
                    models.CharField(
                        choices=[("pending", "Pending"), ("done", "Done"), ("failed", "Failed")],
                        default="pending",
                        max_length=10,
                    ),
                ),
                ("is_english", models.BooleanField(null=True)),
                ("prose_word_count", models.PositiveIntegerField(null=True)),
                (
                    "collection",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="documents",
                        to="viewer.collection",
                    ),
                ),
            ],
            options={
                "ordering": ["learning_object_id", "position"],
            },
        ),
        migrations.CreateModel(
            name="Installation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sample_offered", models.BooleanField(default=False)),
                ("key_digest", models.CharField(default="", max_length=64)),
                ("index_fingerprint", models.CharField(default="", max_length=200)),
            ],
        ),
        migrations.CreateModel(
            name="Rollup",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("page", "Page"), ("object", "Pseudo-document")], max_length=10
                    ),
                ),
                ("stemmed", models.BooleanField()),
                ("in_text", models.BooleanField()),
                (
                    "against",
                    models.CharField(
                        choices=[
                            ("both", "Both"),
                            ("imported", "Imported"),
                            ("reviewed", "Reviewed"),
                        ],
                        max_length=10,
                    ),
                ),
                ("excluded", models.BooleanField()),
                ("methods", models.JSONField()),
                ("tally", models.JSONField()),
                ("counts", models.BinaryField()),
                ("overlap", models.BinaryField()),
                ("ratios", models.BinaryField()),
                ("document_ids", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Survey",
            fields=[
                (
                    "collection",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="viewer.collection",
                    ),
                ),
                ("repeats", models.JSONField()),
                ("frequencies", models.BinaryField()),
                ("digest", models.CharField(max_length=32)),
            ],
        ),
        migrations.CreateModel(
            name="Training",
            fields=[
                (
                    "collection",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="viewer.collection",
                    ),
                ),
                ("finished", models.DateTimeField(auto_now=True)),
                ("base_version", models.BigIntegerField()),
                ("refusal", models.TextField(default="")),
                ("object_count", models.PositiveIntegerField(default=0)),
                ("subject_count", models.PositiveIntegerField(default=0)),
                ("decision_count", models.PositiveIntegerField(default=0)),
                ("f_before", models.FloatField(default=0)),
                ("f_after", models.FloatField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="DocumentText",
            fields=[
                (
                    "document",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="body",
                        serialize=False,
                        to="viewer.document",
                    ),
                ),
                ("text", models.TextField()),
                ("layout", models.JSONField()),
                ("terms", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Profile",
            fields=[
                (
                    "document",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="viewer.document",
                    ),
                ),
                ("sketch", models.BinaryField()),
                ("topic", models.JSONField()),
                ("absent", models.JSONField()),
                ("evidence", models.JSONField(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="Finding",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reviewer", models.CharField(default="", max_length=150)),
                ("signed_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("rule_id", models.CharField(max_length=30)),
                ("rank", models.PositiveSmallIntegerField()),
                ("evidence", models.TextField()),
                ("remark_rows", models.JSONField()),
                ("document_count", models.PositiveIntegerField()),
                ("names", models.TextField()),
                ("facts", models.JSONField()),
                ("digest", models.CharField(max_length=32)),
                ("is_current", models.BooleanField(default=True)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("excluded", "Excluded"),
                            ("dismissed", "Dismissed"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                (
                    "collection",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="findings",
                        to="viewer.collection",
                    ),
                ),
            ],
            options={
                "ordering": ["rank", "id"],
            },
        ),
        migrations.CreateModel(
            name="Flag",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_named", models.BooleanField()),
                ("seen", models.TextField()),
                ("is_excludable", models.BooleanField()),
                ("is_excluded", models.BooleanField(default=False)),
                (
                    "document",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="flags",
                        to="viewer.document",
                    ),
                ),
                (
                    "finding",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="flags",
                        to="viewer.finding",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Import",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("source", models.TextField()),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("objects_added", models.PositiveIntegerField(default=0)),
                ("objects_updated", models.PositiveIntegerField(default=0)),
                ("objects_unchanged", models.PositiveIntegerField(default=0)),
                ("pages_added", models.PositiveIntegerField(default=0)),
                ("pages_replaced", models.PositiveIntegerField(default=0)),
                ("pages_removed", models.PositiveIntegerField(default=0)),
                ("outcomes", models.JSONField(default=dict)),
                (
                    "collection",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="imports",
                        to="viewer.collection",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="ImportLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("path", models.TextField()),
                ("outcome", models.CharField(max_length=10)),
                ("detail", models.TextField()),
                (
                    "of",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lines",
                        to="viewer.import",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="LearningObject",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("subject_rows", models.JSONField(default=list)),
                ("source", models.TextField()),
                ("source_path", models.TextField()),
                ("prefix", models.TextField(default="")),
                ("path", models.TextField()),
                ("title", models.TextField()),
                ("renamed", models.BooleanField(default=False)),
                ("description", models.TextField(default="")),
                ("digest", models.CharField(default="", max_length=32)),
                ("pages_digest", models.CharField(default="", max_length=32)),
                ("page_count", models.PositiveIntegerField(default=0)),
                ("subject_count", models.PositiveIntegerField(default=0)),
                ("word_count", models.PositiveIntegerField(default=0)),
                (
                    "collection",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="learning_objects",
                        to="viewer.collection",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="document",
            name="learning_object",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="documents",
                to="viewer.learningobject",
            ),
        ),
        migrations.CreateModel(
            name="Decision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reviewer", models.CharField(default="", max_length=150)),
                ("signed_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("accept", "Accepted"),
                            ("reject", "Rejected"),
                            ("add", "Added"),
                            ("edit", "Edited"),
                            ("remove", "Removed"),
                        ],
                        max_length=10,
                    ),
                ),
                ("phrase", models.TextField()),
                ("wording", models.TextField(default="")),
                ("methods", models.JSONField(default=list)),
                (
                    "learning_object",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="decisions",
                        to="viewer.learningobject",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="BlockedPhrase",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reviewer", models.CharField(default="", max_length=150)),
                ("signed_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("phrase", models.TextField()),
                (
                    "collection",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="blocked_phrases",
                        to="viewer.collection",
                    ),
                ),
                (
                    "learning_object",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="blocked_phrases",
                        to="viewer.learningobject",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Note",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reviewer", models.CharField(default="", max_length=150)),
                ("signed_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("text", models.TextField()),
                (
                    "finding",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notes",
                        to="viewer.finding",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="RecordFile",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("source", models.TextField()),
                ("path", models.TextField()),
                ("content", models.BinaryField()),
                ("digest", models.CharField(max_length=32)),
                (
                    "collection",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="record_files",
                        to="viewer.collection",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Record",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("dialect", models.CharField(max_length=30)),
                ("key", models.TextField(default="")),
                ("fields", models.JSONField(default=list)),
                (
                    "learning_object",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="records",
                        to="viewer.learningobject",
                    ),
                ),
                (
                    "file",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="records",
                        to="viewer.recordfile",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("method", models.CharField(max_length=100)),
                ("version", models.CharField(max_length=32)),
                ("rows", models.JSONField()),
                (
                    "document",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="viewer.document",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Ranking",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("method", models.CharField(max_length=100)),
                ("grades", models.BinaryField()),
                (
                    "rollup",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rankings",
                        to="viewer.rollup",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ScoreGroup",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.BigIntegerField()),
                ("digest", models.CharField(default="", max_length=32)),
                (
                    "collection",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="score_groups",
                        to="viewer.collection",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="rollup",
            name="group",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="rollups",
                to="viewer.scoregroup",
            ),
        ),
        migrations.CreateModel(
            name="Term",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.BigIntegerField()),
                ("text", models.TextField()),
                ("folded", models.TextField()),
                ("is_subject", models.BooleanField()),
                ("methods", models.JSONField()),
                ("document_count", models.PositiveIntegerField()),
                ("postings", models.BinaryField()),
                (
                    "collection",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="terms",
                        to="viewer.collection",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TrainedModel",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("held_out", models.JSONField()),
                ("text", models.TextField()),
                ("digest", models.CharField(db_index=True, max_length=32)),
                (
                    "training",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="trained_models",
                        to="viewer.training",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="DocumentScore",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("page", "Page"), ("object", "Pseudo-document")], max_length=10
                    ),
                ),
                (
                    "against",
                    models.CharField(
                        choices=[
                            ("both", "Both"),
                            ("imported", "Imported"),
                            ("reviewed", "Reviewed"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "left_out",
                    models.CharField(
                        choices=[
                            ("no-text", "No extractable text"),
                            ("other-language", "Not in English"),
                            ("no-subjects", "No subjects"),
                        ],
                        default="",
                        max_length=20,
                    ),
                ),
                ("methods", models.JSONField(default=list)),
                ("counts", models.BinaryField()),
                ("overlap", models.BinaryField()),
                (
                    "collection",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="viewer.collection",
                    ),
                ),
                (
                    "document",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="scores",
                        to="viewer.document",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["collection", "kind", "left_out", "against", "document"],
                        name="score_by_reason",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="DocumentTerms",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_replaced", models.BooleanField(default=False)),
                ("is_indexed", models.BooleanField(default=False)),
                ("postings", models.BinaryField()),
                (
                    "collection",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="viewer.collection",
                    ),
                ),
                (
                    "document",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="viewer.document",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["collection", "is_indexed", "is_replaced", "document"],
                        name="terms_by_state",
                    )
                ],
            },
        ),
        migrations.AddIndex(
            model_name="finding",
            index=models.Index(
                fields=["collection", "state", "rank", "id", "is_current"], name="finding_queue"
            ),
        ),
        migrations.AddIndex(
            model_name="flag",
            index=models.Index(
                condition=models.Q(("is_excluded", True)),
                fields=["finding", "document"],
                name="flag_excluded",
            ),
        ),
        migrations.AddIndex(
            model_name="importline",
            index=models.Index(fields=["of", "outcome", "id"], name="line_by_outcome"),
        ),
        migrations.AddIndex(
            model_name="learningobject",
            index=models.Index(fields=["collection", "id"], name="object_order"),
        ),
        migrations.AddConstraint(
            model_name="learningobject",
            constraint=models.UniqueConstraint(fields=("collection", "path"), name="object_id"),
        ),
        migrations.AddConstraint(
            model_name="learningobject",
            constraint=models.UniqueConstraint(
                fields=("collection", "source", "source_path"), name="object_identity"
            ),
        ),
        migrations.AddIndex(
            model_name="document",
            index=models.Index(
                fields=["collection", "learning_object", "position"], name="document_order"
            ),
        ),
        migrations.AddIndex(
            model_name="document",
            index=models.Index(
                fields=[
                    "collection",
                    "kind",
                    "learning_object",
                    "position",
                    "state",
                    "is_english",
                    "prose_word_count",
                ],
                name="document_order_by_kind",
            ),
        ),
        migrations.AddIndex(
            model_name="document",
            index=models.Index(
                condition=models.Q(("subject_rows", [])),
                fields=["collection", "kind", "learning_object", "position", "subject_rows"],
                name="document_no_subjects",
            ),
        ),
        migrations.AddIndex(
            model_name="document",
            index=models.Index(
                models.F("collection"),
                models.F("kind"),
                models.Func("title", template="LOWER(SUBSTR(%(expressions)s, 1, 200))"),
                models.F("id"),
                name="document_by_title",
            ),
        ),
        migrations.AddIndex(
            model_name="document",
            index=models.Index(
                fields=["collection", "kind", "word_count", "id"], name="document_by_size"
            ),
        ),
        migrations.AddIndex(
            model_name="document",
            index=models.Index(
                fields=["collection", "state", "claimed_by", "attempts", "id"],
                name="document_queue",
            ),
        ),
        migrations.AddConstraint(
            model_name="document",
            constraint=models.UniqueConstraint(
                fields=("collection", "kind", "path"), name="document_id"
            ),
        ),
        migrations.AddIndex(
            model_name="recordfile",
            index=models.Index(fields=["collection", "digest"], name="record_file_digest"),
        ),
        migrations.AddConstraint(
            model_name="result",
            constraint=models.UniqueConstraint(fields=("document", "method"), name="one_result"),
        ),
        migrations.AddIndex(
            model_name="ranking",
            index=models.Index(fields=["rollup", "method"], name="ranking_by_method"),
        ),
        migrations.AddConstraint(
            model_name="scoregroup",
            constraint=models.UniqueConstraint(fields=("collection", "number"), name="one_group"),
        ),
        migrations.AddIndex(
            model_name="rollup",
            index=models.Index(
                fields=["group", "kind", "stemmed", "in_text", "against", "excluded"],
                name="rollup_by_switch",
            ),
        ),
        migrations.AddIndex(
            model_name="term",
            index=models.Index(
                fields=["collection", "-document_count", "folded", "is_subject"],
                name="term_by_documents",
            ),
        ),
        migrations.AddIndex(
            model_name="term",
            index=models.Index(fields=["collection", "folded", "is_subject"], name="term_by_name"),
        ),
        migrations.AddIndex(
            model_name="term",
            index=models.Index(
                condition=models.Q(("is_subject", True)),
                fields=["collection", "is_subject"],
                name="term_subjects",
            ),
        ),
        migrations.AddConstraint(
            model_name="term",
            constraint=models.UniqueConstraint(fields=("collection", "key"), name="one_term"),
        ),
    ]
