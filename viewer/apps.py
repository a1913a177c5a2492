from django.apps import AppConfig
from django.db.models.signals import post_migrate


class ViewerConfig(AppConfig):
    name = "viewer"

    def ready(self) -> None:
        from viewer.services.lookup.search import (
            create_index,  # models cannot be imported any sooner
        )

        post_migrate.connect(create_index, sender=self)
