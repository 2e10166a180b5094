"""Does whatever is due: bots' moves, clocks, results, idle lobbies. All is safe to do twice."""

import logging
import time
from datetime import timedelta

from django.db import InterfaceError, OperationalError
from django.utils import timezone

from matches import booking, bot_turns, clocks, heartbeats, lobby, log, nudges
from matches.heartbeats import Uptime
from matches.log import Loaded
from matches.models import Match

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 0.9
SWEEP_MATCHES = 1000
STEPS_IN_A_ROW = 20
AFTER_FAILURE = timedelta(seconds=30)
DURING_OUTAGE = timedelta(seconds=2)


def sweep() -> None:
    """Wake what is due, longest waiting first, until it is time for the next sweep."""
    heartbeats.beat("sweeper")
    uptime, stop = heartbeats.uptime(), time.monotonic() + SWEEP_SECONDS
    due = Match.objects.filter(wake_at__lte=timezone.now()).order_by("wake_at")
    for match_id, seq in due.values_list("id", "seq")[:SWEEP_MATCHES]:
        wake(match_id, uptime)
        if uptime is None:
            _put_off(match_id, DURING_OUTAGE, seq=seq)  # so that bots and results get their turn
        if time.monotonic() > stop:
            break


def wake(match_id: str, uptime: Uptime | None = None) -> None:
    """Clocks are looked at only when there is `uptime` to judge them by."""
    try:
        match = log.load(match_id)
        for _ in range(STEPS_IN_A_ROW):
            if match is None:
                return
            match = _step(match, uptime)
        if match:
            nudges.after(match)  # Bots with much to play go to the back of the queue.
    except log.Overtaken:
        pass  # Whoever was faster has written what is due next.
    except (OperationalError, InterfaceError):
        raise  # The database's trouble is not this match's fault.
    except Exception:
        logger.exception("Match %s failed, and is put off.", match_id)
        _put_off(match_id, AFTER_FAILURE)


def _step(match: Loaded, uptime: Uptime | None) -> Loaded | None:
    """The match after one more entry, or None when there is nothing to add."""
    if match.state.status == "finished":
        booking.book(match)
        return None
    if match.state.play is None:
        return lobby.close_if_due(match) if uptime else None
    if (seat := match.state.bot_to_move) is not None:
        return bot_turns.play(match, seat)
    return clocks.settle(match, uptime) if uptime else None


def _put_off(match_id: str, delay: timedelta, **unless_changed: int) -> None:
    due = Match.objects.filter(id=match_id, wake_at__isnull=False, **unless_changed)
    due.update(wake_at=timezone.now() + delay)
