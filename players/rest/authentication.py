"""Finds the caller from `Authorization: Bearer TOKEN`."""

from typing import Any, cast

from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from players.accounts import Caller, caller_with
from players.rest.problems import Unauthenticated


def bearer(header: str | None) -> Caller | None:
    """A bad token is refused even where none is needed, so no player is taken for a spectator."""
    if header is None:
        return None
    scheme, _, token = header.partition(" ")
    if scheme.lower() != "bearer":
        raise Unauthenticated
    if found := caller_with(token.strip()):
        return found
    raise Unauthenticated("This token is not valid. Sign in again for a new one.")


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Any, None] | None:
        found = bearer(request.META.get("HTTP_AUTHORIZATION"))
        return (found, None) if found else None


def token_sent(request: Request) -> str:
    """The token of a request that has a caller."""
    header: str = request.META["HTTP_AUTHORIZATION"]
    return header.partition(" ")[2].strip()


def caller_if_any(request: Request) -> Caller | None:
    return cast(Caller | None, request.user)


def caller(request: Request) -> Caller:
    if found := caller_if_any(request):
        return found
    raise Unauthenticated
