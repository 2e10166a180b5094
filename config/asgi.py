"""The web process: Django as WSGI on a fixed pool of threads, inside an ASGI server."""

import os
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

THREADS = 8

django = WSGIMiddleware(cast(Any, get_wsgi_application()), workers=THREADS)

from matches.heartbeats import WebPulse  # noqa: E402  (models need Django set up first)


async def application(scope: Any, receive: Any, send: Any) -> None:
    if scope["type"] != "lifespan":
        await django(scope, receive, send)
        return
    await receive()
    with WebPulse():
        await send({"type": "lifespan.startup.complete"})
        await receive()
    await send({"type": "lifespan.shutdown.complete"})
