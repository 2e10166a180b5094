"""`scorebook load_starter_cards`"""

from typing import Any

from django.core.management.base import BaseCommand

from cards import catalogue
from cards.games import GAMES


class Command(BaseCommand):
    help = "Add the starter cards that the catalogue lacks. No card that is there is changed."

    def handle(self, *args: Any, **options: Any) -> None:
        for game in GAMES.values():
            added = catalogue.load_starter_cards(game)
            if options["verbosity"]:
                self.stdout.write(f"{game.name}: {added} cards added.")
