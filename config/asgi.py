"""The web process: Django on a fixed pool of threads, and the heartbeat beside it."""

import os
from typing import Any

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
wsgi = get_wsgi_application()

# These need Django set up first.
from config.bridge import Bridge  # noqa: E402
from matches.heartbeats import WebPulse  # noqa: E402
from players.rest.reading import MOST_BYTES  # noqa: E402

THREADS = 8

django = Bridge(wsgi, THREADS, lambda path: MOST_BYTES)


async def application(scope: Any, receive: Any, send: Any) -> None:
    if scope["type"] == "http":
        await django(scope, receive, send)
    elif scope["type"] == "lifespan":
        await receive()
        with WebPulse():
            await send({"type": "lifespan.startup.complete"})
            await receive()
        await send({"type": "lifespan.shutdown.complete"})
