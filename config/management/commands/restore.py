"""`scorebook restore FILE`: fills an empty database and media folder from a backup."""

from pathlib import Path
from typing import Any

import psycopg
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import Error

from config.backups.restoring import restore
from config.launcher.errors import LaunchError


class Command(BaseCommand):
    help = "Fill an empty database and media folder from a backup."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            held = restore(options["file"])
        except (LaunchError, OSError, Error, psycopg.Error) as error:
            cause = str(error).partition("\n")[0]
            raise CommandError(f"Nothing was restored: {cause}") from error
        self.stdout.write(f"Restored {len(held.tables)} tables and {len(held.pictures)} pictures.")
