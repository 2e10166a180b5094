"""What the routes for matches give."""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Any, Literal

from msgspec import Struct

from cards.api.shapes import GameId
from cards.engine import prompts
from cards.engine.results import Result
from matches.api.inputs import Options
from matches.events import Visibility
from matches.state import Status
from players.api.shapes import Player
from players.rest.openapi import component


class Seat(Struct, frozen=True):
    """A seat that is taken: by a player, or by the bot of that name."""

    seat: int
    player: Player | None
    bot: str | None


class Prompt(prompts.Prompt, frozen=True, kw_only=True):
    """The caller's open decision. Any answer that fits its choices is legal.

    `default` is played once `deadline` has passed. `event` names the contest that a line-up is
    for, and `card` the card whose effect is asking.
    """

    deadline: datetime


class Fairness(Struct, frozen=True):
    """`commitment` is the SHA-256 of the seed. The seed and each seat's entropy come at the end."""

    commitment: str
    seed: str | None
    entropy: Sequence[str] | None


class Match(Struct, frozen=True, kw_only=True):
    """A match as the caller may see it.

    `you` and `prompt` are null for a spectator, and `view` before the start. `deadline` is the
    next one of any seat, and `now` is the server's time to count down from. A `queued` match
    was made by the queue: it has no creator, and starts by itself.
    """

    id: str
    game: GameId
    status: Status
    seq: int
    now: datetime
    created_at: datetime
    max_seats: int
    options: Options
    clock: int
    visibility: Visibility
    auto_start: bool
    queued: bool
    rated: bool
    seats: Sequence[Seat]
    you: int | None
    view: Annotated[Any, component("View")]
    waiting_on: Sequence[int]
    deadline: datetime | None
    prompt: Prompt | None
    result: Result | None
    fairness: Fairness


class Accepted(Match, frozen=True, kw_only=True):
    """The match as it is now. `accepted` is the `seq` of the entry that holds the command."""

    accepted: int


class Invitation(Struct, frozen=True):
    player: Player
    status: Literal["pending", "joined", "declined"]


class Entry(Struct, frozen=True):
    """One accepted change, with its events as the caller may see them."""

    seq: int
    at: datetime
    events: Sequence[Annotated[Any, component("Event")]]


class Entries(Struct, frozen=True):
    """`match` is the match as it is now. `next` is null once the entries have caught up with it."""

    results: Sequence[Entry]
    next: str | None
    match: Match
