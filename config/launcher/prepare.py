"""Readies the database: migrations, starter cards and the first admin. Run as a module."""

import secrets
import sys

import django
from django.contrib.auth import get_user_model
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from config.launcher.folder import DataFolder, write_secret

ADMIN = "admin"


def refuse_newer_data() -> None:
    """`migrate` would pass it in silence, and this version could then misread or damage it."""
    loader = MigrationLoader(connection)
    if unknown := set(loader.applied_migrations) - set(loader.graph.nodes):
        sys.exit(
            f"The database is from a newer Scorebook: this one lacks {'.'.join(min(unknown))}. "
            "Run that version, or restore a backup from before the upgrade."
        )


def make_first_admin(folder: DataFolder) -> None:
    players = get_user_model().objects
    if players.filter(is_superuser=True).exists() or players.filter(username=ADMIN).exists():
        return
    password = secrets.token_urlsafe(15)
    # The file comes first, so that a crash cannot leave an admin whose password nobody has.
    write_secret(folder.admin_password, password)
    players.create_superuser(username=ADMIN, password=password)


if __name__ == "__main__":
    django.setup()
    refuse_newer_data()
    call_command("migrate", interactive=False, verbosity=0)
    call_command("load_starter_cards", verbosity=0)
    make_first_admin(DataFolder())
