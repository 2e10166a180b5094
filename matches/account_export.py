"""All that we hold about one player, from every app."""

from typing import Any

from django.apps import apps
from django.db.models import F
from msgspec import Struct

from matches.models import Seat
from players import credentials
from players.models import Player

Row = dict[str, Any]


class Section(Struct, frozen=True):
    """The rows whose `link`, written `app.Model.field`, is the player, less the `omitted`."""

    link: str
    omitted: tuple[str, ...] = ()


SECTIONS = {
    "tokens": Section("players.Token.player", ("digest",)),
    "friends": Section("players.Player_friends.from_player"),
    "groups": Section("players.Player_groups.player"),
    "permissions": Section("players.Player_user_permissions.player"),
    "ledger": Section("players.LedgerLine.player"),
    "outcomes": Section("players.Outcome.player"),
    "ratings": Section("players.Rating.player"),
    "subscriptions": Section("players.Subscription.player"),
    "checkouts": Section("players.Checkout.player"),
    "idempotency_keys": Section("players.KeptAnswer.player", ("request_digest", "body")),
    "holdings": Section("cards.Holding.player"),
    "decks": Section("cards.Deck.player"),
    "packs": Section("cards.Pack.player"),
    "grants": Section("cards.Grant.player"),
    "trades_sent": Section("cards.Trade.sender"),
    "trades_received": Section("cards.Trade.receiver"),
    "card_changes": Section("cards.Change.by", ("before", "after")),
    "seats": Section("matches.Seat.player"),
    "invitations": Section("matches.Invitation.player"),
    "queue": Section("matches.QueueTicket.player"),
    # What a member of staff changed may be another person's row.
    "admin_actions": Section("admin.LogEntry.user", ("object_id", "object_repr", "change_message")),
}

# A list of friends is its owner's secret, even from those who are on it.
WITHHELD = {"players.Player_friends.to_player"}


def account_of(player_id: str) -> Row:
    player = credentials.account(player_id)
    names = [field.attname for field in Player._meta.concrete_fields]
    return {name: getattr(player, name) for name in names if name != "password"}


def records_of(player_id: str) -> dict[str, list[Row]]:
    return {name: _rows(section, player_id) for name, section in SECTIONS.items()}


def _rows(section: Section, player_id: str) -> list[Row]:
    label, _, link = section.link.rpartition(".")
    model = apps.get_model(label)
    fields = [f for f in model._meta.concrete_fields if f.name not in (link, *section.omitted)]
    # A row number means nothing outside this database, so a card goes by its game and key.
    named = {}
    if any(field.name == "card" for field in fields):
        named = {"card_game": F("card__game"), "card_key": F("card__key")}
    if model is Seat:
        named = {name: F(f"match__{name}") for name in ("game", "status", "result", "created_at")}
    rows = model._default_manager.filter(**{link: player_id}).order_by("pk")
    return list(rows.values(*(f.attname for f in fields if f.name != "card"), **named))
