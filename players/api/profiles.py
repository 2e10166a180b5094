"""The routes for other players: profiles, histories and friends."""

from typing import Annotated

from django.db import transaction
from django.db.models import Count, Q
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.views import APIView

from players import ledger, locks, models
from players.api.shapes import Player
from players.rest.authentication import caller, caller_if_any
from players.rest.operations import operation
from players.rest.paging import Page, Paged, page
from players.rest.problems import Invalid, NotFound, Refused
from players.rest.reading import Input
from players.rest.schemas import GameId, Time

MOST_FRIENDS = 500


class NoSuchPlayer(NotFound):
    detail = "No player has this id."


class TooManyFriends(Refused):
    status, code = 409, "too_many_friends"
    detail = f"You can list {MOST_FRIENDS} friends. Remove one."


class GameRecord(Struct, frozen=True):
    """A shared first place counts as `won`. `rating` is null before the first rated match."""

    game: GameId
    played: int
    won: int
    rating: int | None


class Profile(Struct, frozen=True):
    id: str
    name: str
    exp: int
    level: int
    created_at: Time
    records: list[GameRecord]


class PastMatch(Struct, frozen=True):
    """One finished match. Others are told its id only if it was public."""

    match: str | None
    game: GameId
    seats: int
    place: int
    rating_change: int | None
    at: Time


class NewFriend(Input, frozen=True):
    player: Annotated[str, Meta(description="A player's id.")]


class ByUsername(Paged, frozen=True, kw_only=True):
    username: Annotated[str, Meta(description="The whole username, in any case.")]


class Lookup(APIView):
    @operation("find_players")
    def get(self, request: Request, query: ByUsername) -> Page[Player]:
        """The player with this username, as a list of one or none."""
        found = models.Player.objects.filter(username__iexact=query.username, is_active=True)
        return page(request, query, found, ("id",), lambda row: Player(row.id, row.name))


class OneProfile(APIView):
    @operation("get_profile", public=True, refuses=[NoSuchPlayer])
    def get(self, request: Request, id: str) -> Profile:
        """A player's level, and their record in each game that they have played."""
        player, exp = _player(id), ledger.exp_of(id)
        ratings = dict(player.ratings.values_list("game", "rating"))
        won = Count("id", filter=Q(place=1))
        games = player.outcomes.values_list("game").annotate(played=Count("id"), won=won)
        records = [GameRecord(g, n, w, ratings.get(g)) for g, n, w in games.order_by("game")]
        return Profile(id, player.name, exp, ledger.level_at(exp), player.created_at, records)


class History(APIView):
    @operation("list_history", public=True, refuses=[NoSuchPlayer])
    def get(self, request: Request, id: str, query: Paged) -> Page[PastMatch]:
        """A player's finished matches, newest first."""
        me = caller_if_any(request)

        def outcome(row: models.Outcome) -> PastMatch:
            # Whoever has an unlisted match's id can watch it.
            match = row.match if row.public or (me and me.id == id) else None
            return PastMatch(match, row.game, row.seats, row.place, row.rating_change, row.at)

        return page(request, query, _player(id).outcomes.all(), ("-at", "-id"), outcome)


class Friends(APIView):
    @operation("list_friends")
    def get(self, request: Request, query: Paged) -> Page[Player]:
        """The players whom the caller keeps at hand to invite, by name."""
        friends = models.Player.objects.filter(friend_of=caller(request).id)
        return page(request, query, friends, ("name", "id"), lambda row: Player(row.id, row.name))

    @operation("add_friend", status=201, refuses=[TooManyFriends])
    def post(self, request: Request, body: NewFriend) -> Player:
        """Add a friend.

        The friend is not asked or told. They may then see which cards the caller could trade.
        """
        me = caller(request)
        with transaction.atomic():
            if body.player == me.id or len(locks.lock(me.id, body.player)) < 2:
                raise Invalid.at("/player", "No other player has this id.")
            friends, friend = _player(me.id).friends, _player(body.player)
            friends.add(friend)
            if friends.count() > MOST_FRIENDS:
                raise TooManyFriends
            return Player(friend.id, friend.name)


class OneFriend(APIView):
    @operation("remove_friend", status=204)
    def delete(self, request: Request, player: str) -> None:
        """Take a friend off the list."""
        _player(caller(request).id).friends.remove(*models.Player.objects.filter(id=player))


def _player(id: str) -> models.Player:
    if player := models.Player.objects.filter(id=id).first():
        return player
    raise NoSuchPlayer
