"""What the catalogue's routes take and give."""

from typing import Annotated, Any

from msgspec import Struct

from players.rest.openapi import component
from players.rest.paging import Limit, Paged

Card = Annotated[Any, component("Card")]


class SeatRange(Struct, frozen=True):
    min: int
    max: int


class Game(Struct, frozen=True):
    """`options` is the JSON Schema of a new match's `options`."""

    id: str
    name: str
    seats: SeatRange
    options: dict[str, Any]
    bots: list[str]


class CardQuery(Paged, frozen=True, kw_only=True):
    kind: str | None = None
    limit: Limit = 500
