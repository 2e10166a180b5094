"""A real `scorebook up` to measure, and the sizes of a run."""

import asyncio
import os
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psycopg

from tests.bench import wire
from tests.service import Service

ENVIRONMENT = {"DJANGO_SETTINGS_MODULE": "tests.bench.settings", "SCOREBOOK_RATE_LIMITS": "off"}
SECONDS_KEPT = 20  # The server closes an idle connection after 30.


class Size(NamedTuple):
    matches: int
    rounds: int
    long_match: int
    streams: int
    deadlines: int
    games: int
    samples: int


FULL = Size(200, rounds=4, long_match=2000, streams=5000, deadlines=1000, games=300, samples=100)
QUICK = Size(16, rounds=1, long_match=150, streams=100, deadlines=30, games=10, samples=6)


class Stage:
    def __init__(self, service, database):
        self.service, self.database, self.port = service, database, service.port
        self.memory = {}
        self._tokens, self._links = [], {}

    async def new_players(self, count):
        async def guest(link, _):
            return (await link.call("POST", "/auth/guest", None, {}))["token"]

        return await wire.each(self.port, range(count), guest)

    async def groups(self, count, seats=2):
        """Tokens for this many matches. The players are the same at each call."""
        self._tokens += await self.new_players(count * seats - len(self._tokens))
        return [self._tokens[n * seats : (n + 1) * seats] for n in range(count)]

    async def links(self, tokens):
        """A connection for each player, kept from round to round, as a client would keep it."""
        now = time.monotonic()
        for token, (link, used_at) in list(self._links.items()):
            if now - used_at > SECONDS_KEPT:
                link.close()
                del self._links[token]
        links = {}
        for token in tokens:
            kept = self._links.get(token)
            links[token] = kept[0] if kept else await wire.Link.to(self.port)
            self._links[token] = links[token], now
        return links

    def hang_up(self):
        for link, _ in self._links.values():
            link.close()
        self._links.clear()

    def value(self, statement, *values):
        return self.database.execute(statement, values or None).fetchone()[0]

    async def settled(self):
        """Wait for results to be booked, so that one side's work does not fall on the next."""
        while self.value("SELECT count(*) FROM matches_match WHERE wake_at <= now()"):
            await asyncio.sleep(0.05)

    def web_kilobytes(self):
        """The resident memory of each web process, as Linux reports it."""
        parents, servers, resident = {}, set(), {}
        for folder in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                pid = int(folder.name)
                fields = (folder / "stat").read_text().rpartition(")")[2].split()
                parents[pid] = int(fields[1])
                resident[pid] = int(fields[21]) * os.sysconf("SC_PAGE_SIZE") / 1024
                ours = parents[pid] == self.service.process.pid
                if ours and b"granian" in (folder / "cmdline").read_bytes():
                    servers.add(pid)
        # The server may have a small child of its own, beside the two that serve.
        found = sorted(resident[pid] for pid in resident if parents[pid] in servers)[-2:]
        assert len(found) == 2, "The two web processes were not found."
        return found


@contextmanager
def running():
    with (
        tempfile.TemporaryDirectory(prefix="scorebook-bench-") as folder,
        Service(Path(folder), ENVIRONMENT) as service,
        psycopg.connect(service.database_url, autocommit=True) as database,
    ):
        stage = Stage(service, database)
        assert stage.value("SHOW fsync") == stage.value("SHOW synchronous_commit") == "on"
        yield stage
