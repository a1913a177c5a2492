from django.apps import AppConfig
from django.db.models.signals import post_migrate


class ViewerConfig(AppConfig):
    name = "viewer"

    def ready(self) -> None:
        # Nothing of the database's can be imported any sooner.
        from viewer.services.lookup.word_indexes import create_indexes

        post_migrate.connect(create_indexes, sender=self)
