"""The web process: Django on a fixed pool of threads, and the heartbeat beside it."""

import os
from typing import Any

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
wsgi = get_wsgi_application()

# These need Django set up first.
from config.bridge import Bridge, Limits  # noqa: E402
from matches.heartbeats import WebPulse  # noqa: E402
from players.rest.asgi import reply  # noqa: E402
from players.rest.reading import MOST_BYTES  # noqa: E402

THREADS = 8
API = Limits(MOST_BYTES, seconds=10)
ADMIN = Limits(16 * 2**20, seconds=120)

django = Bridge(wsgi, THREADS)


async def application(scope: Any, receive: Any, send: Any) -> None:
    if scope["type"] == "http":
        path = scope["path"]
        if path == "/healthz":  # on the loop, so that it answers while every thread is stuck
            await reply(send, 200, [(b"content-type", b"application/json")], b'{"status":"ok"}')
        else:
            await django(scope, receive, send, ADMIN if path.startswith("/admin/") else API)
    elif scope["type"] == "lifespan":
        await receive()
        with WebPulse():
            await send({"type": "lifespan.startup.complete"})
            await receive()
        await send({"type": "lifespan.shutdown.complete"})
