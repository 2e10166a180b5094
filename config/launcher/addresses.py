"""How a process reaches the servers of a data folder."""

import os
import socket
from contextlib import suppress
from pathlib import Path

from config.launcher.folder import DataFolder


def postgres_url(sockets: Path, database: str = "scorebook") -> str:
    # The port only names the socket. It is given so that PGPORT cannot change it.
    return f"postgres://scorebook@:5432/{database}?host={sockets}/postgres"


# With no host at all, a command would fall through to any Postgres that the machine runs.
NO_DATABASE = postgres_url(Path(os.devnull))


def redis_url(sockets: Path) -> str:
    return f"unix://{sockets}/redis/socket"


def folder_environment(folder: DataFolder) -> dict[str, str]:
    """Return the folder's secret key, and the addresses of its servers that are running."""
    environment = {}
    with suppress(OSError):
        environment["SECRET_KEY"] = folder.secret_key.read_text().strip()
    if sockets := folder.sockets():
        if _listens(sockets / "postgres" / ".s.PGSQL.5432"):
            environment["DATABASE_URL"] = postgres_url(sockets)
        if _listens(sockets / "redis" / "socket"):
            environment["REDIS_URL"] = redis_url(sockets)
    return environment


def _listens(path: Path) -> bool:
    with socket.socket(socket.AF_UNIX) as probe:
        probe.settimeout(1)
        return probe.connect_ex(str(path)) == 0
