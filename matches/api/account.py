"""The routes for an account that reach into every app: exporting it, and deleting it."""

from typing import Any

from msgspec import Struct
from rest_framework.request import Request
from rest_framework.views import APIView

from matches import account_deletion, account_export
from players import refusals
from players.rest.authentication import caller
from players.rest.operations import operation
from players.rest.reading import Input


class AccountExport(Struct, frozen=True):
    """`records` holds the rows as they are stored, by kind. Their fields may change."""

    account: dict[str, Any]
    records: dict[str, list[dict[str, Any]]]


class AccountDeletion(Input, frozen=True):
    """A guest has no password, and sends none."""

    password: str | None = None


class Deletion(APIView):
    @operation(
        "delete_me",
        status=204,
        secret=True,
        refuses=[
            refusals.WrongPassword,
            refusals.StaffAccount,
            refusals.BillingOff,
            refusals.BillingUnavailable,
        ],
    )
    def post(self, request: Request, body: AccountDeletion) -> None:
        """Delete the caller's account for good.

        It cancels a paid subscription, leaves the queue and all lobbies, and resigns every match
        in play. The caller's seats stay in other players' matches, with no player.
        """
        account_deletion.delete(caller(request), body.password)


class MyData(APIView):
    @operation("export_me")
    def get(self, request: Request) -> AccountExport:
        """All that the service holds about the caller."""
        me = caller(request).id
        return AccountExport(account_export.account_of(me), account_export.records_of(me))
