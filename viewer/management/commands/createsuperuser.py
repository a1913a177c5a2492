from django.contrib.auth.management.commands import createsuperuser

from viewer.management.base import DatabaseCommand


class Command(DatabaseCommand, createsuperuser.Command):
    help = "Create an account. From then on the viewer asks everyone to log in."
