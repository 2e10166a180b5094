"""Reads the catalogue, as rows or as the games' own types."""

from typing import Any

import msgspec
from django.db.models import QuerySet

from cards.engine.game import AnyGame
from cards.games import GAMES
from cards.models import Card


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
