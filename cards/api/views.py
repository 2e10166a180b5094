"""The games and their catalogues, which anyone may read."""

from typing import Any

import msgspec
from django.urls import reverse
from rest_framework.request import Request
from rest_framework.views import APIView

from cards import catalogue, playbooks
from cards.api import shapes
from cards.engine.cards import newest
from cards.engine.game import AnyGame
from cards.games import GAMES
from cards.models import Card, Playbook
from players.rest.authentication import caller_if_any
from players.rest.operations import operation
from players.rest.paging import Page, Paged, page, page_of
from players.rest.problems import NotFound

NO_SUCH_GAME = f"There is no such game. The games are: {', '.join(GAMES)}."


def game_called(game: str) -> AnyGame:
    if game not in GAMES:
        raise NotFound(NO_SUCH_GAME)
    return GAMES[game]


def public_card(game: str, key: str) -> Card:
    row = catalogue.public_rows(game_called(game)).filter(key=key).first()
    if row is None:
        raise NotFound("This game has no card with that key.")
    return row


class Games(APIView):
    @operation("list_games", public=True)
    def get(self, request: Request, query: Paged) -> Page[shapes.Game]:
        """Every game, with its seats, options, bots and rules for decks."""
        return page_of(request, query, [_game(game) for game in GAMES.values()])


class Cards(APIView):
    @operation("list_cards", public=True, refuses=[NotFound])
    def get(self, request: Request, game: str, query: shapes.CardQuery) -> Page[shapes.Card]:
        """A game's cards in key order, retired ones included."""
        rows = catalogue.public_rows(game_called(game))
        if query.kind is not None:
            rows = rows.filter(kind=query.kind)
        return page(request, query, rows, ("key",), face)


class OneCard(APIView):
    @operation("get_card", public=True, refuses=[NotFound])
    def get(self, request: Request, game: str, key: str) -> shapes.Card:
        """One card. A key means the same card for good."""
        return face(public_card(game, key))


class Playbooks(APIView):
    @operation("list_playbooks", public=True, refuses=[NotFound])
    def get(self, request: Request, game: str, query: Paged) -> Page[shapes.Playbook]:
        """A game's playbooks, the free ones first."""
        found, me = game_called(game), caller_if_any(request)
        rules, cards = found.playbooks, newest(catalogue.published(found))
        locked = playbooks.locked(found, me.id if me else None)
        books = [
            shapes.Playbook(
                book.key,
                book.name,
                book.description,
                book.free,
                locked=book.key in locked,
                cards=[card.key for card in cards if rules and rules.of_card(card) == book.key],
            )
            for book in Playbook.objects.filter(game=game).order_by("-free", "name")
        ]
        return page_of(request, query, books)


def face(row: Card) -> dict[str, Any]:
    shown = msgspec.to_builtins(GAMES[row.game].face(catalogue.card_in(row)))
    image = reverse("card-face", args=(row.game, row.key))
    return {**shown, "retired": row.status == Card.Status.RETIRED, "image": image}


def _game(game: AnyGame) -> shapes.Game:
    # The options' own schema goes at the top, where a form builder looks for it.
    schema = msgspec.json.schema(game.types.options)
    options = schema["$defs"].pop(schema["$ref"].rpartition("/")[2])
    if schema["$defs"]:
        options["$defs"] = schema["$defs"]
    seats = shapes.SeatRange(game.seats[0], game.seats[-1])
    roles = game.decks.roles if game.decks else {}
    return shapes.Game(
        id=game.id,
        name=game.name,
        seats=seats,
        options=options,
        modes=game.mode_names,
        bots=list(game.bots),
        decks=[shapes.DeckRules(mode, roles[mode]) for mode in roles],
        backs={name: reverse("card-back", args=(game.id, name)) for name in game.backs},
    )
