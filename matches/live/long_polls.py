"""Holds back an answer with no entries, and asks the route again when there may be some."""

import time
from functools import partial

from rest_framework.request import Request

from matches.live import topics
from matches.live.listening import Seen, listener
from matches.state import Loaded
from players.rest.asgi import Exchange, hand_over


def hold(request: Request, match: Loaded, read_at: float, seconds: float) -> None:
    """`read_at` is the monotonic time from just before the match was loaded."""
    if match.state.status not in ("finished", "cancelled"):
        seen = Seen(topics.of_match(match.id), str(match.state.seq), read_at)
        hand_over(request, partial(_wait, seen, seconds))


async def _wait(seen: Seen, seconds: float, exchange: Exchange) -> None:
    until = exchange.began_at + seconds
    if time.monotonic() < until and not listener.closed:
        await listener.news(seen, until)
        await exchange.ask_again()
