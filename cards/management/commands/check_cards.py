"""`scorebook check_cards`: reads a card sheet as the admin would, with no database."""

import argparse
import json
from pathlib import Path
from typing import Any

import msgspec
from django.core.management.base import BaseCommand, CommandError, CommandParser

from cards.engine.cards import Card
from cards.engine.words import counted, listed
from cards.games import GAMES
from cards.sheets.encodings import ENCODINGS
from cards.sheets.faults import BadSheet
from cards.sheets.grids import MOST_BYTES
from cards.sheets.layouts import layouts
from cards.sheets.reading import read_sheet


class Command(BaseCommand):
    help = "Print the cards of a CSV or XLSX sheet as JSON, or every fault by row and column."
    requires_system_checks = []
    suppressed_base_arguments = {"--skip-checks", "--settings", "--verbosity", "--version"}

    def add_arguments(self, parser: CommandParser) -> None:
        parser.usage = argparse.SUPPRESS
        parser.add_argument("game", metavar="GAME", choices=GAMES, help=listed(GAMES, "or"))
        parser.add_argument("file", metavar="FILE", type=Path, help="a CSV or XLSX file")
        parser.add_argument("--kind", help="the cards' kind, if the sheet does not tell")
        parser.add_argument(
            "--encoding", type=str.lower, choices=ENCODINGS, help="of a CSV file that is not UTF-8"
        )

    def handle(self, *args: Any, **given: Any) -> None:
        game, kind, path = GAMES[given["game"]], given["kind"], given["file"]
        if kind is not None and kind not in layouts(game):
            raise CommandError(f"--kind: {game.name} has {listed(layouts(game))}, not {kind!r}.")
        try:
            with path.open("rb") as file:
                sheet = read_sheet(game, file.read(MOST_BYTES + 1), kind, given["encoding"])
        except OSError as error:
            raise CommandError(f"Cannot read {path}: {error.strerror}.") from error
        except BadSheet as bad:
            raise CommandError(
                f"The sheet has {counted(len(bad.faults), 'fault')}.\n{bad}"
            ) from bad
        for note in sheet.notes:
            self.stderr.write(f"Note: {note}", self.style.WARNING)
        faces = [game.face(card) if isinstance(card, Card) else card for card in sheet.cards]
        # Escapes keep the JSON whole on a console or in a pipe that is not UTF-8.
        escaped = str(getattr(self.stdout, "encoding", "")).lower() != "utf-8"
        self.stdout.write(json.dumps(msgspec.to_builtins(faces), indent=2, ensure_ascii=escaped))
