"""The routes that take a match from its creation to its start."""

from rest_framework.request import Request
from rest_framework.views import APIView

from cards.decks import IllegalDeck
from cards.games import GAMES
from cards.playbooks import PlaybookLocked
from matches import lobby, rematch
from matches.api import inputs, shapes
from matches.api.lists import Listed
from matches.api.presenting import match_for
from matches.open_matches import TooManyMatches
from matches.refusals import (
    MatchCancelled,
    MatchFull,
    MatchNotFinished,
    MatchNotReady,
    MatchStarted,
    NoSuchMatch,
    NotCreator,
    NotSeated,
    TooFewPlayers,
    Unplayable,
)
from matches.state import Loaded
from players.rest import rates
from players.rest.authentication import caller
from players.rest.operations import operation

_BEFORE_THE_START = (NoSuchMatch, MatchStarted, MatchCancelled)
_IN_THE_LOBBY = (*_BEFORE_THE_START, MatchNotReady)


def _for_caller(request: Request, match: Loaded) -> shapes.Match:
    return match_for(match, match.seat_of(caller(request).id))


class Matches(Listed):
    @operation(
        "create_match",
        status=201,
        rate=rates.NEW_MATCHES,
        refuses=[TooManyMatches, Unplayable, IllegalDeck, PlaybookLocked],
    )
    def post(self, request: Request, body: inputs.NewMatch) -> shapes.Match:
        """Create a match, and take seat 0."""
        game = GAMES[body.game]
        match = lobby.create(caller(request), game, body.terms(), body.deck, draft=body.draft)
        return _for_caller(request, match)


class Ready(APIView):
    @operation("ready_match", refuses=[*_BEFORE_THE_START, NotCreator, Unplayable, PlaybookLocked])
    def post(self, request: Request, id: str) -> shapes.Match:
        """Open a draft for others to join.

        Picks that are still open are filled at random.
        """
        return _for_caller(request, lobby.ready(id, caller(request)))


class Join(APIView):
    @operation(
        "join_match", refuses=[*_IN_THE_LOBBY, MatchFull, TooManyMatches, Unplayable, IllegalDeck]
    )
    def post(self, request: Request, id: str, body: inputs.JoinRequest) -> shapes.Match:
        """Take the lowest free seat.

        A caller who is seated already keeps that seat, and until the start may change what they
        bring to it.
        """
        return _for_caller(request, lobby.join(id, caller(request), body.deck, body.entropy))


class Leave(APIView):
    @operation("leave_match", refuses=[*_IN_THE_LOBBY, NotSeated])
    def post(self, request: Request, id: str) -> shapes.Match:
        """Give up a seat before the start.

        If the creator leaves, the match is cancelled.
        """
        return _for_caller(request, lobby.leave(id, caller(request)))


class Cancel(APIView):
    @operation("cancel_match", refuses=[NoSuchMatch, MatchStarted, NotCreator])
    def post(self, request: Request, id: str) -> shapes.Match:
        """Call a match off before its start."""
        return _for_caller(request, lobby.cancel(id, caller(request)))


class Start(APIView):
    @operation("start_match", refuses=[*_IN_THE_LOBBY, NotCreator, TooFewPlayers, Unplayable])
    def post(self, request: Request, id: str, body: inputs.StartRequest) -> shapes.Match:
        """Start with those who are seated.

        Gaps in the seat numbers close, so read `you` again.
        """
        return _for_caller(request, lobby.start(id, caller(request), body.entropy))


class Rematch(APIView):
    @operation(
        "create_rematch",
        rate=rates.NEW_MATCHES,
        refuses=[
            *_IN_THE_LOBBY,
            NotSeated,
            MatchNotFinished,
            TooManyMatches,
            TooFewPlayers,
            Unplayable,
            IllegalDeck,
            PlaybookLocked,
        ],
    )
    def post(self, request: Request, id: str, body: inputs.RematchRequest) -> shapes.Match:
        """Play again on the same terms, unrated.

        The first to ask creates the new match, and the others are invited. When they ask too, or
        join it, it starts.
        """
        return _for_caller(request, rematch.rematch(id, caller(request), body.deck))
