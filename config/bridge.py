"""Runs a WSGI app on a fixed pool of threads, inside an ASGI server.

A request gets a thread only once its body has arrived, and gives it back with the whole answer, so
a slow client holds none. General bridges cross between thread and loop for each chunk.
"""

import asyncio
import sys
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any, NamedTuple

from config.connections import drop_if_dead
from players.rest.asgi import Headers, refuse, reply
from players.rest.problems import TooLarge, Unavailable


class Limits(NamedTuple):
    body_bytes: int
    seconds: float


class Bridge:
    def __init__(self, app: Any, threads: int) -> None:
        self._app = app
        self._pool = ThreadPoolExecutor(threads, "request")

    async def __call__(self, scope: Any, receive: Any, send: Any, limits: Limits) -> None:
        body, more = bytearray(), True
        while more:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body += message.get("body", b"")
            more = message.get("more_body", False)
            if len(body) > limits.body_bytes:
                await refuse(send, TooLarge(f"A body can have at most {limits.body_bytes} bytes."))
                return
        answer = asyncio.get_running_loop().run_in_executor(
            self._pool, self._answer, _environ(scope, bytes(body))
        )
        try:
            async with asyncio.timeout(limits.seconds):
                status, headers, content = await answer
        except TimeoutError:  # The threads are stuck, as on a frozen database.
            await refuse(send, Unavailable())
        else:
            await reply(send, status, headers, content)

    def _answer(self, environ: dict[str, Any]) -> tuple[int, Headers, bytes]:
        drop_if_dead()
        started: list[Any] = []
        chunks = self._app(environ, lambda status, headers: started.extend((status, headers)))
        try:
            content = b"".join(chunks)
        finally:
            chunks.close()
        headers = [(name.encode(), value.strip().encode("latin-1")) for name, value in started[1]]
        return int(started[0][:3]), headers, content


def _environ(scope: Any, body: bytes) -> dict[str, Any]:
    environ: dict[str, Any] = {}
    for raw_name, raw_value in scope["headers"]:
        # With an underscore, a header could pass for one that a proxy vouches for.
        if b"_" not in raw_name:
            name = "HTTP_" + raw_name.decode("latin-1").upper().replace("-", "_")
            value, joiner = raw_value.decode("latin-1"), "; " if name == "HTTP_COOKIE" else ","
            environ[name] = environ[name] + joiner + value if name in environ else value
    environ.update(
        {
            "REQUEST_METHOD": scope["method"],
            "PATH_INFO": scope["path"].encode().decode("latin-1"),
            "QUERY_STRING": scope["query_string"].decode("latin-1"),
            "CONTENT_LENGTH": str(len(body)),
            "CONTENT_TYPE": environ.get("HTTP_CONTENT_TYPE", ""),
            "SERVER_NAME": scope["server"][0],
            "SERVER_PORT": str(scope["server"][1]),
            "REMOTE_ADDR": scope["client"][0],
            "wsgi.url_scheme": scope["scheme"],
            "wsgi.input": BytesIO(body),
            "wsgi.errors": sys.stderr,
        }
    )
    return environ
