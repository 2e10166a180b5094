"""Keeps a thread's database connection from outliving a restart of Postgres."""

import threading
import time

from django.db import connection

TRUSTED_SECONDS = 1.0

_last_used = threading.local()


def drop_if_dead() -> None:
    """Django's own health check costs every request a round trip. This spares a busy thread."""
    now = time.monotonic()
    idle = now - getattr(_last_used, "at", now) > TRUSTED_SECONDS
    _last_used.at = now
    if idle and connection.connection is not None and not connection.is_usable():
        connection.close()
