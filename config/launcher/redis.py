"""The data folder's own Redis, on a private unix socket. It stores nothing on disk."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from config.launcher.addresses import redis_url
from config.launcher.child import Child
from config.launcher.folder import DataFolder
from config.launcher.programs import redis_program


@contextmanager
def running_redis(folder: DataFolder, sockets: Path) -> Iterator[Child]:
    own_sockets = sockets / "redis"
    own_sockets.mkdir(0o700)
    flags = ["--port", "0", "--unixsocket", str(own_sockets / "socket"), "--save", ""]
    server = Child(
        "redis",
        folder,
        [redis_program(), *flags],
        is_ready=lambda: redis_fault(redis_url(sockets)) is None,
        logged=True,
        cwd=own_sockets,
        env={"LC_ALL": "C"},  # Redis will not start under a locale that is not installed.
    )
    try:
        server.start()
        server.wait_until_ready()
        yield server
    finally:
        server.stop()


def redis_fault(url: str) -> str | None:
    """Return why this Redis does not answer, or None if it does."""
    try:
        with Redis.from_url(
            url, socket_timeout=5, socket_connect_timeout=5, retry=Retry(NoBackoff(), 0)
        ) as client:
            client.ping()
    except (RedisError, ValueError) as error:
        return str(error)
    return None
