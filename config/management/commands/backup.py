"""`scorebook backup FILE`: writes the database and the card pictures to one file."""

from pathlib import Path
from typing import Any

import psycopg
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import Error

from config.backups.saving import save
from config.launcher.errors import LaunchError


class Command(BaseCommand):
    help = "Write the database and the card pictures to a new file. The service may be running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            held = save(options["file"])
        except (LaunchError, OSError, Error, psycopg.Error) as error:
            cause = str(error).partition("\n")[0]
            raise CommandError(f"No backup was made: {cause}") from error
        self.stdout.write(f"Saved {len(held.tables)} tables and {len(held.pictures)} pictures.")
