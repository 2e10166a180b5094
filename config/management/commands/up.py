"""`scorebook up`: runs the whole service in the foreground."""

import sys
from argparse import ArgumentTypeError
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from config.launcher.errors import LaunchError
from config.launcher.folder import DataFolder
from config.launcher.prepare import ADMIN
from config.launcher.service import running_service
from config.launcher.supervisor import interrupt_on_stop_signals, supervise
from config.launcher.web import Address


class Command(BaseCommand):
    help = "Run the web server, worker and beat, with Postgres and Redis unless their URLs are set."
    # The migration step runs them, once there is a database.
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add_web_arguments(parser)
        parser.add_argument("--data", metavar="DIR", help="default: SCOREBOOK_DATA, or ./data")

    def handle(self, *args: Any, **options: Any) -> None:
        folder = DataFolder(options["data"])
        try:
            with suppress(KeyboardInterrupt):
                interrupt_on_stop_signals()
                address = Address.resolve(options["host"], options["port"])
                with running_service(folder, address, options["web_processes"]) as children:
                    self.stdout.write(_banner(folder, address))
                    self.stdout.flush()
                    supervise(children)
        except (LaunchError, OSError) as error:
            if options["traceback"]:
                raise
            sys.exit(str(error))


def add_web_arguments(parser: CommandParser) -> None:
    parser.add_argument("--port", type=_number_up_to(65535), default=8000, help="default: 8000")
    parser.add_argument("--host", default="127.0.0.1", help="default: 127.0.0.1")
    parser.add_argument(
        "--web-processes", type=_number_up_to(64), default=2, metavar="N", help="default: 2"
    )


def _number_up_to(most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not 1 <= int(text) <= most:
            raise ArgumentTypeError(f"must be from 1 to {most}")
        return int(text)

    return number


def _banner(folder: DataFolder, address: Address) -> str:
    url = f"http://{address.host}:{address.port}"
    if folder.admin_password.exists():
        sign_in = f"as {ADMIN}, whose first password is in {folder.admin_password}"
    else:
        sign_in = "as an admin of this database, or make one with `scorebook createsuperuser`"
    return (
        "Scorebook is running.\n"
        f"  Play     {url}/\n"
        f"  API      {url}/api/v1\n"
        f"  Docs     {url}/api/v1/docs\n"
        f"  Admin    {url}/admin/\n"
        f"  Sign in  {sign_in}\n"
        f"  Data     {folder.path}\n"
        "Press Ctrl-C to stop."
    )
