"""Tells a worker at once that a match needs it. A lost nudge costs a second: the sweep follows."""

import logging
import time
from functools import cache, partial
from typing import Any

from celery import current_app
from django.db import transaction

from matches.state import Loaded

logger = logging.getLogger(__name__)

PATIENCE = 0.25
LIFE = 30
REST_AFTER_FAILURE = 5.0

_resting_until = 0.0


def after(match: Loaded) -> None:
    if match.state.needs_worker:
        task = "matches.wake" if match.state.bot_to_move is None else "matches.play_bots"
        transaction.on_commit(partial(_send, task, match.id))


@cache
def _producers() -> Any:
    # Celery's own connections would hold a request for half a minute on a frozen Redis.
    options = {"max_retries": 0, "socket_timeout": PATIENCE, "socket_connect_timeout": PATIENCE}
    return current_app.connection_for_write(transport_options=options).Pool()


def _send(task: str, match_id: str) -> None:
    global _resting_until
    if time.monotonic() < _resting_until:
        return
    try:
        with _producers().acquire() as connection:
            current_app.send_task(task, [match_id], expires=LIFE, connection=connection)
    except Exception as error:  # The command is committed, and must not be reported as failed.
        _resting_until = time.monotonic() + REST_AFTER_FAILURE
        logger.warning("Redis took no nudge, so workers wait for the sweep: %r", error)
