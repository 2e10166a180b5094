"""The routes for playing and watching a match."""

import time

from msgspec.structs import replace
from rest_framework.request import Request
from rest_framework.views import APIView

from matches import access, commands, log
from matches.api import inputs, shapes
from matches.api.presenting import entries_for, match_for, viewer_in
from matches.api.setup import Editable
from matches.live import long_polls
from matches.refusals import InvalidAnswer, NoSuchMatch, NotPlaying, NotSeated, PromptClosed
from players.rest.authentication import caller, caller_if_any
from players.rest.operations import operation
from players.rest.paging import link


class OneMatch(Editable):
    @operation("get_match", public=True, refuses=[NoSuchMatch])
    def get(self, request: Request, id: str) -> shapes.Match:
        """The match as the caller may see it: from their seat, or as a spectator."""
        match = access.visible(id, caller_if_any(request))
        return match_for(match, access.seat_of(match, caller_if_any(request)))


class Commands(APIView):
    @operation(
        "send_command", refuses=[NoSuchMatch, NotSeated, PromptClosed, NotPlaying, InvalidAnswer]
    )
    def post(self, request: Request, id: str, body: inputs.Command) -> shapes.Match:
        """Answer your prompt, or resign.

        The command is on disk before this answers. It is safe to send again, however much later:
        it is played once, and `accepted` stays the same.
        """
        me = caller(request)
        match, seq = commands.send(id, me, body.prompt, body.answer or {})
        return replace(match_for(match, match.seat_of(me.id)), accepted=seq)


class Entries(APIView):
    @operation("list_events", public=True, refuses=[NoSuchMatch])
    def get(self, request: Request, id: str, query: inputs.EntryQuery) -> shapes.EntriesAndMatch:
        """The match's entries, oldest first.

        `seq` counts 1, 2, 3 with no gap, and is the same for every viewer. With `wait`, an answer
        with no entries is held back until there is one or the time is up, unless the match is over.
        """
        read_at = time.monotonic()
        match = access.visible(id, caller_if_any(request))
        if query.wait and match.state.seq <= query.after:
            long_polls.hold(request, match, read_at, query.wait)
        seat, last = access.seat_of(match, caller_if_any(request)), query.after + query.limit
        return shapes.EntriesAndMatch(
            entries_for(match, log.changes(match, query.after, last), viewer_in(seat)),
            link(request, "after", last) if last < match.state.seq else None,
            match_for(match, seat),
        )
