"""Moves cards between catalogue rows and the games' own types."""

from typing import Any

import msgspec
from django.db.models import QuerySet

from cards.engine import cards as engine
from cards.engine.game import AnyGame
from cards.games import GAMES
from cards.models import Card, Playbook


def load_starter_cards(game: AnyGame) -> int:
    """Publish the starter cards whose keys are new, and say how many. No row is changed."""
    books = game.playbooks.starter() if game.playbooks else ()
    rows = (Playbook(game=game.id, **msgspec.structs.asdict(book)) for book in books)
    Playbook.objects.bulk_create(rows, ignore_conflicts=True)
    known = set(Card.objects.filter(game=game.id).values_list("key", flat=True))
    new = [row_for(game, card) for card in game.starter_cards() if card.key not in known]
    collection = set(game.decks.starter_collection() if game.decks else ())
    for row in new:
        row.starter = row.key in collection
    Card.objects.bulk_create(new, ignore_conflicts=True)
    return len(new)


def row_for(game: AnyGame, card: engine.Card, status: str = Card.Status.PUBLISHED) -> Card:
    data = msgspec.to_builtins(card)
    return Card(
        game=game.id, key=card.key, kind=card.kind, name=card.name, data=data, status=status
    )


def card_in(row: Card) -> Any:
    return msgspec.convert(row.data, GAMES[row.game].types.card)


def public_rows(game: AnyGame) -> QuerySet[Card]:
    """Retired cards stay readable, since old matches and collections name them."""
    return Card.objects.filter(game=game.id).exclude(status=Card.Status.DRAFT)


def published_rows(game: AnyGame) -> QuerySet[Card]:
    """The cards that may enter a new match, in key order."""
    return Card.objects.filter(game=game.id, status=Card.Status.PUBLISHED).order_by("key")


def published(game: AnyGame) -> tuple[Any, ...]:
    return tuple(map(card_in, published_rows(game)))
