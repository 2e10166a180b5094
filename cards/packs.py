"""A pack for each new level, which waits sealed until its player opens it."""

from random import SystemRandom

from django.db import transaction

from cards import catalogue, holdings
from cards.games import GAMES
from cards.models import Pack
from players import ledger, locks
from players.rest.problems import NotFound, Refused


class NoSuchPack(NotFound):
    detail = "You have no pack with this id."


class NothingToDraw(Refused):
    status, code = 409, "nothing_to_draw"
    detail = "No card that a pack could hold is published. The pack stays sealed; try later."


def award(player_id: str) -> None:
    """Give any pack that the player's level has earned and that they have not had."""
    levels = range(2, ledger.level_at(ledger.exp_of(player_id)) + 1)
    for game in (game.id for game in GAMES.values() if game.packs):
        had = set(
            Pack.objects.filter(player_id=player_id, game=game).values_list("level", flat=True)
        )
        new = (Pack(player_id=player_id, game=game, level=n) for n in levels if n not in had)
        Pack.objects.bulk_create(new)


@transaction.atomic
def open_pack(player_id: str, pack_id: str) -> Pack:
    """Opening it again shows the same cards, and adds none."""
    locks.lock(player_id)
    pack = Pack.objects.filter(id=pack_id, player_id=player_id).first()
    if pack is None:
        raise NoSuchPack
    if pack.cards is None:
        game = GAMES[pack.game]
        cards = catalogue.published(game)
        if game.packs is None or not game.packs.classes(cards):
            raise NothingToDraw
        pack.cards = game.packs.draw(cards, SystemRandom())
        pack.save()
        holdings.change(player_id, game.id, add=pack.cards)
    return pack
