"""`scorebook balance`: writes the balance report. It needs a database only for `--catalogue`."""

import argparse
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from cards import catalogue, models
from cards.balance.estimates import Verdict
from cards.balance.findings import findings
from cards.balance.page import page
from cards.balance.playing import play
from cards.balance.study import BadStudy, Study, laid_over, plan
from cards.engine.cards import Card
from cards.engine.game import AnyGame
from cards.engine.words import listed
from cards.games import GAMES
from cards.sheets.faults import BadSheet
from cards.sheets.grids import MOST_BYTES
from cards.sheets.reading import read_sheet

MOST_GAMES = 1_000_000


class Command(BaseCommand):
    help = "Play games between the best bots, and write a page on how fair the cards are."
    requires_system_checks = []
    suppressed_base_arguments = {"--skip-checks", "--settings", "--verbosity", "--version"}

    def add_arguments(self, parser: CommandParser) -> None:
        parser.usage = argparse.SUPPRESS
        add = parser.add_argument
        add("game", metavar="GAME", choices=GAMES, help=listed(GAMES, "or"))
        add("--out", type=Path, metavar="FILE", help="the page; balance-GAME.html by default")
        add(
            "--games", type=int, default=4000, metavar="N", help="how many to play; 4000 by default"
        )
        add("--seed", default="1", metavar="S", help="the same seed gives the same report")
        add("--options", default="{}", metavar="JSON", help="the game's options")
        add("--sheet", type=Path, action="append", metavar="FILE", help="cards to add or replace")
        add("--catalogue", action="store_true", help="start from the published cards and drafts")
        add("--card", metavar="KEY", help="spend all the games on this card")

    def handle(self, *args: Any, **given: Any) -> None:
        study = self._study(GAMES[given["game"]], given)
        out = given["out"] or Path(f"balance-{study.game_id}.html")
        # Found out now, and not after minutes of play.
        if out.is_dir() or not os.access(out if out.exists() else out.parent, os.W_OK):
            raise CommandError(f"--out: cannot write a file at {out}.")
        pairs = play(study, min(_cores(), study.pairs))
        try:
            found = findings(
                study,
                tqdm(
                    pairs, total=study.pairs, unit="game", unit_scale=2, leave=False, disable=None
                ),
            )
        except KeyboardInterrupt:
            raise CommandError("Interrupted.", returncode=130) from None
        try:
            out.write_text(page(study, found), "utf-8", errors="replace")
        except OSError as error:
            raise CommandError(f"--out: cannot write {out}: {error.strerror}.") from error
        for verdict in Verdict:
            if keys := [finding.card.key for finding in found.cards if finding.verdict is verdict]:
                self.stdout.write(f"{verdict.capitalize()}: {', '.join(keys)}")
        self.stdout.write(f"Wrote {out}.")

    def _study(self, game: AnyGame, given: dict[str, Any]) -> Study:
        if not 1 <= given["games"] <= MOST_GAMES:
            raise CommandError(f"--games: must be from 1 to {MOST_GAMES}, not {given['games']}.")
        try:
            options = msgspec.json.decode(os.fsencode(given["options"]), type=dict[str, Any])
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise CommandError(f"--options: {error}") from error
        cards = _with_drafts(game) if given["catalogue"] else game.starter_cards()
        for path in given["sheet"] or ():
            cards = laid_over(cards, self._sheet(game, path))
        try:
            return plan(game, cards, options, given["games"], given["seed"], given["card"])
        except BadStudy as error:
            raise CommandError(" ".join(str(error).split())) from error

    def _sheet(self, game: AnyGame, path: Path) -> Iterator[Card]:
        try:
            with path.open("rb") as file:
                sheet = read_sheet(game, file.read(MOST_BYTES + 1))
        except OSError as error:
            raise CommandError(f"--sheet: cannot read {path}: {error.strerror}.") from error
        except BadSheet as bad:
            raise CommandError(f"--sheet: {path} cannot be used.\n{bad}") from bad
        for note in sheet.notes:
            self.stderr.write(f"Note on {path}: {note}", self.style.WARNING)
        return (card for card in sheet.cards if isinstance(card, Card))


def _with_drafts(game: AnyGame) -> list[Card]:
    rows = models.Card.objects.filter(game=game.id).exclude(status=models.Card.Status.RETIRED)
    return [catalogue.card_in(row) for row in rows]


def _cores() -> int:
    """Those that this process may use, where the system tells."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
