"""`scorebook load_starter_cards`"""

from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from cards import publishing
from cards.batches import BatchRefused
from cards.games import GAMES


class Command(BaseCommand):
    help = "Add the starter cards to each game whose catalogue nobody has changed."

    def handle(self, *args: Any, **options: Any) -> None:
        wanted = set(GAMES if settings.STARTER_CARDS is None else settings.STARTER_CARDS)
        if unknown := wanted - GAMES.keys() - {"none"}:
            raise CommandError(
                f"SCOREBOOK_STARTER_CARDS names {', '.join(sorted(unknown))}. "
                f"It takes `none`, or some of {', '.join(GAMES)}."
            )
        for game in GAMES.values():
            try:
                added = publishing.load_starter_cards(game) if game.id in wanted else 0
            except BatchRefused as refusal:
                self.stderr.write(f"{game.name}: the new starter cards were left out. {refusal}")
                continue
            if options["verbosity"]:
                self.stdout.write(f"{game.name}: {added} cards added.")
