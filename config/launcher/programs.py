"""Finds the programs of Postgres and Redis: on the machine, or else in the cache."""

import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

from config.launcher.account import Account, switch_to
from config.launcher.cache import cached_programs
from config.launcher.errors import LaunchError

OLDEST_POSTGRES = 14
FETCHED_POSTGRES = 17
OLDEST_REDIS = 7
FETCHED_REDIS = 8
# Debian, Red Hat, Homebrew and Postgres.app keep the server off the PATH.
POSTGRES_FOLDERS = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
    "Applications/Postgres.app/Contents/Versions/*/bin",
)


def postgres_programs(major: int | None, account: Account | None) -> Path:
    """Return a folder with `postgres` and `initdb`, of this major version if one is given."""
    for folder in _machine_folders(*POSTGRES_FOLDERS):
        if os.access(folder / "initdb", os.X_OK):
            found = _major_version(folder / "postgres", account)
            if found >= OLDEST_POSTGRES and major in (None, found):
                return folder
    folder = cached_programs("postgresql", major or FETCHED_POSTGRES)
    if not _major_version(folder / "postgres", account):
        user = f"the user {account.pw_name}" if account else "this user"
        raise LaunchError(
            f"Postgres in {folder} cannot be run by {user}: "
            "set SCOREBOOK_CACHE to a folder from which that user can run programs."
        )
    return folder


def redis_program() -> Path:
    for folder in _machine_folders():
        if _major_version(folder / "redis-server", None) >= OLDEST_REDIS:
            return folder / "redis-server"
    return cached_programs("redis-server", FETCHED_REDIS) / "redis-server"


def _machine_folders(*patterns: str) -> Iterator[Path]:
    match os.environ.get("SCOREBOOK_PROGRAMS") or "machine":
        case "machine":
            yield from (Path(folder).absolute() for folder in os.get_exec_path() if folder)
            for pattern in patterns:
                yield from sorted(Path("/").glob(pattern), reverse=True)
        case "fetched":
            return
        case other:
            raise LaunchError(f"SCOREBOOK_PROGRAMS is 'machine' or 'fetched', not {other!r}.")


def _major_version(program: Path, account: Account | None) -> int:
    """Return 0 if the program is missing, or if this user cannot run it."""
    try:
        answer = subprocess.run(
            [program, "--version"], capture_output=True, text=True, cwd="/", **switch_to(account)
        )
    except OSError:
        return 0
    version = re.search(r"(?:\) |v=)(\d+)", answer.stdout)
    return int(version[1]) if version else 0
