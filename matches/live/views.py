"""The routes that open a stream. They check and answer like any other, and then hand it over."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

import msgspec
from django.http import HttpResponse
from django.utils import timezone
from drf_spectacular.openapi import AutoSchema
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.views import APIView

from matches.api.inputs import Seq
from matches.live import entries, feed, streaming, tickets
from matches.refusals import NoSuchMatch
from players.rest import openapi
from players.rest.operations import operation
from players.rest.problems import Malformed
from players.rest.reading import Input, read_query
from players.rest.schemas import Time, component

Ticket = Annotated[str, Meta(max_length=200, description="In place of the token, for a browser.")]
Notice = Annotated[Any, component("Notice")]
Method = Callable[..., HttpResponse]


class StreamTicket(Struct, frozen=True):
    """Send it as `?ticket=`. A stream opened before `expires_at` stays open after it."""

    ticket: str
    expires_at: Time


class FeedQuery(Input, frozen=True):
    ticket: Ticket | None = None


class StreamQuery(FeedQuery, frozen=True):
    after: Annotated[Seq, Meta(description="Start after this `seq`.")] = 0


class Resumable(AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> Any:
        described: Any = super().get_operation(*args, **kwargs)
        described["responses"]["204"] = {"description": "The match is over, and all was sent."}
        header = {"name": "Last-Event-ID", "in": "header", "description": "Outranks `after`."}
        described["parameters"].append(header | {"schema": msgspec.json.schema(Seq)})
        return described


def _stream(name: str, query: Any, data: Any, **access: Any) -> Callable[[Method], Method]:
    def decorate(method: Method) -> Method:
        manual = method.__doc__ or ""
        described = openapi.Operation(
            name, "get", manual, None, query, data, 200, **access, media_type=streaming.EVENT_STREAM
        )
        return openapi.describe(described)(method)

    return decorate


class StreamTickets(APIView):
    @operation("create_stream_ticket", status=201, secret=True)
    def post(self, request: Request) -> StreamTicket:
        """A ticket that opens streams for a minute, for a client that cannot send a header.

        It is good for nothing else, and ends with the token that it was made from.
        """
        expires_at = timezone.now().replace(microsecond=0) + tickets.TICKET_LIFE
        return StreamTicket(tickets.issue(request), expires_at)


class MatchStream(APIView):
    schema = Resumable()

    @_stream(
        "stream_match",
        StreamQuery,
        entries.StreamedEntry,
        public=True,
        refuses=[NoSuchMatch, Malformed],
    )
    def get(self, request: Request, id: str) -> HttpResponse:
        """The match's entries as they happen.

        These are Server-Sent Events. A message's `data` has the schema below, and its `id` is the
        entry's `seq`. A comment comes every 15 seconds, and the stream ends with the match.
        """
        query = read_query(request, StreamQuery)
        place = entries.Place(tickets.token_of(request, query.ticket), _resumed_at(request, query))
        return streaming.respond(request, entries.first(id, place), partial(entries.following, id))


class Feed(APIView):
    @_stream("stream_feed", FeedQuery, Notice, public=False, refuses=[])
    def get(self, request: Request) -> HttpResponse:
        """The caller's invitations, pairings, turns and results as they happen.

        These are Server-Sent Events, and a message's `data` has the schema below. The feed starts
        with all that stands now, and the results of the last ten minutes.
        """
        token = tickets.token_of(request, read_query(request, FeedQuery).ticket)
        first = feed.read(feed.Place(token, timezone.now()))
        return streaming.respond(request, first, feed.following)


def _resumed_at(request: Request, query: StreamQuery) -> int:
    """A browser connects again to the same URL, so the header must outrank the query."""
    try:
        last = request.META.get("HTTP_LAST_EVENT_ID") or query.after
        return int(msgspec.convert(last, Seq, strict=False))
    except msgspec.ValidationError:
        raise Malformed("`Last-Event-ID` must be the `seq` of an entry.") from None
