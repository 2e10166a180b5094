"""Becoming a guest, and one's own details and standing."""

from rest_framework.request import Request
from rest_framework.views import APIView

from players import accounts, credentials, ledger, refusals, subscriptions
from players.api import shapes
from players.api.inputs import MeEdit
from players.models import LedgerLine
from players.rest import rates
from players.rest.authentication import caller
from players.rest.operations import operation
from players.rest.paging import Page, page


class Guests(APIView):
    authentication_classes = ()

    @operation("create_guest", status=201, public=True, rate=rates.GUESTS)
    def post(self, request: Request, body: shapes.NewGuest) -> shapes.SignedIn:
        """Become a guest, who can play every game at once."""
        player, token = accounts.create_guest(body.name)
        return shapes.SignedIn(token, shapes.Player(player.id, player.name))


class Me(APIView):
    @operation("get_me")
    def get(self, request: Request) -> shapes.Me:
        """The caller's account, EXP and level."""
        return _me(caller(request).id)

    @operation("edit_me", refuses=[refusals.WrongPassword, refusals.NotRegistered])
    def patch(self, request: Request, body: MeEdit) -> shapes.Me:
        """Change the caller's name or e-mail address."""
        me = caller(request)
        credentials.edit(me.id, body.name, body.new_email(), body.password)
        return _me(me.id)


class Ledger(APIView):
    @operation("list_ledger")
    def get(self, request: Request, query: shapes.LedgerQuery) -> Page[shapes.LedgerLine]:
        """What the caller has earned, newest first.

        A worker books a match's lines a moment after it ends.
        """
        lines = LedgerLine.objects.filter(player_id=caller(request).id)
        if query.match is not None:
            lines = lines.filter(match=query.match)
        if query.kind is not None:
            lines = lines.filter(kind=query.kind)
        return page(request, query, lines, ("-at", "-id"), _line)


def _line(row: LedgerLine) -> shapes.LedgerLine:
    amount = int(row.amount) if row.amount == int(row.amount) else float(row.amount)
    return shapes.LedgerLine(row.match, row.game, row.seat, row.kind, amount, row.note, row.at)


def _me(player_id: str) -> shapes.Me:
    player, exp = credentials.account(player_id), ledger.exp_of(player_id)
    level = ledger.level_at(exp)
    return shapes.Me(
        id=player.id,
        name=player.name,
        username=player.username,
        email=player.email or None,
        guest=player.username is None,
        exp=exp,
        level=level,
        level_exp=ledger.exp_for(level),
        next_level_exp=ledger.exp_for(level + 1),
        subscribed_until=subscriptions.subscribed_until(player.id),
    )
