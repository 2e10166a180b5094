"""The routes for matchmaking, and for the leaderboards that follow from it."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from django.db.models import Func, OuterRef
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.views import APIView

from cards.api.views import NO_SUCH_GAME, game_called
from cards.decks import IllegalDeck
from cards.games import GAMES
from matches import models, queue
from matches.api.inputs import DeckId, seat_faults
from matches.open_matches import TooManyMatches
from matches.refusals import AlreadyMatched, Unplayable
from players.api.shapes import Player
from players.models import Rating
from players.rest import rates
from players.rest.authentication import caller
from players.rest.operations import operation
from players.rest.paging import Page, Paged, page
from players.rest.problems import Fault, NotFound
from players.rest.reading import Input
from players.rest.schemas import GameId, Time


class NotQueued(NotFound):
    detail = "You are not in the queue. A ticket lasts ten minutes."


class NewQueueTicket(Input, frozen=True, kw_only=True):
    """`mode` is for a game that has modes. After `bot_after` seconds, bots take the other seats."""

    game: GameId
    mode: str | None = None
    seats: int = 2
    deck: DeckId | None = None
    bot_after: Annotated[int, Meta(ge=0, le=300)] | None = None

    def faults(self) -> Iterator[Fault]:
        game = GAMES.get(self.game)
        if game is None:
            yield Fault("/game", NO_SUCH_GAME)
            return
        yield from seat_faults(game, self.seats, ())
        if self.mode is not None and self.mode not in game.mode_names:
            yield Fault("/mode", f"This game's modes are: {', '.join(game.mode_names) or 'none'}.")


class QueueTicket(Struct, frozen=True):
    """Once `matched`, join `match` with your entropy. It starts when all have, or in 5 seconds."""

    status: Literal["waiting", "matched"]
    game: GameId
    mode: str | None
    seats: int
    created_at: Time
    expires_at: Time
    match: str | None


class Ranking(Struct, frozen=True):
    """Equal ratings share the higher rank."""

    rank: int
    player: Player
    rating: int
    rated_matches: int


class Queue(APIView):
    @operation(
        "join_queue",
        status=201,
        rate=rates.NEW_MATCHES,
        refuses=[AlreadyMatched, TooManyMatches, IllegalDeck, Unplayable],
    )
    def post(self, request: Request, body: NewQueueTicket) -> QueueTicket:
        """Look for opponents of a like rating.

        A player has one ticket, so this takes the place of any other.
        """
        game = GAMES[body.game]
        mode = body.mode or next(iter(game.mode_names), None)
        return _ticket(
            queue.enter(caller(request).id, game, mode, body.seats, body.deck, body.bot_after)
        )

    @operation("get_queue_ticket", refuses=[NotQueued])
    def get(self, request: Request) -> QueueTicket:
        """The caller's ticket."""
        if ticket := queue.ticket_of(caller(request).id):
            return _ticket(ticket)
        raise NotQueued

    @operation("leave_queue", status=204, refuses=[AlreadyMatched])
    def delete(self, request: Request) -> None:
        """Stop looking."""
        queue.leave(caller(request).id)


class Leaderboard(APIView):
    @operation("list_leaderboard", public=True, refuses=[NotFound])
    def get(self, request: Request, game: str, query: Paged) -> Page[Ranking]:
        """Those who have played a rated match of this game, the best first."""
        rows = Rating.objects.filter(game=game_called(game).id, player__is_active=True)
        better = rows.filter(rating__gt=OuterRef("rating")).values(n=Func("id", function="COUNT"))
        ranked = rows.annotate(better=better).select_related("player")
        return page(request, query, ranked, ("-rating", "id"), _ranked)


def _ticket(row: models.QueueTicket) -> QueueTicket:
    return QueueTicket(
        "matched" if row.match_id else "waiting",
        row.game,
        row.mode,
        row.seats,
        row.created_at,
        row.created_at + queue.TICKET_LIFE,
        row.match_id,
    )


def _ranked(row: Any) -> Ranking:
    return Ranking(row.better + 1, Player(row.player.id, row.player.name), row.rating, row.matches)
