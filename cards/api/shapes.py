"""What the catalogue's routes take and give."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from cards.games import GAMES
from players.rest.openapi import component
from players.rest.paging import Limit, Paged

Card = Annotated[Any, component("Card")]
GameId = Annotated[str, Meta(extra_json_schema={"enum": list(GAMES)})]


class SeatRange(Struct, frozen=True):
    min: int
    max: int


class Game(Struct, frozen=True):
    """`options` is the JSON Schema of a new match's `options`.

    `deck_roles` has each mode that takes a deck, with the roles that such a deck must fill.
    """

    id: str
    name: str
    seats: SeatRange
    options: dict[str, Any]
    bots: list[str]
    deck_roles: dict[str, tuple[str, ...]]


class Playbook(Struct, frozen=True):
    """`cards` are the keys that can be picked from it, if it is `unlocked` for the caller."""

    key: str
    name: str
    description: str
    free: bool
    unlocked: bool
    cards: list[str]


class CardQuery(Paged, frozen=True, kw_only=True):
    kind: str | None = None
    limit: Limit = 500
