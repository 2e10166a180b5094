"""Runs boardgame.io on the service's own Postgres, in whichever of its settings is fastest here."""

import asyncio
import json
import os
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from subprocess import PIPE
from time import perf_counter

import psycopg
from psycopg.conninfo import conninfo_to_dict

from tests.bench import peers, report, wire
from tests.bench.load import COLUMNS, Timings
from tests.service import free_port

SETTINGS = {
    "one process, `deltaState`": (1, "patches"),
    "two processes, `deltaState`": (2, "patches"),
    "one process, whole states": (1, "whole"),
    "two processes, whole states": (2, "whole"),
}
_BUSY = """
    SELECT count(*) FROM pg_stat_activity
    WHERE datname = 'boardgame' AND state <> 'idle' AND pid <> pg_backend_pid()
        AND backend_type = 'client backend'
"""
_MOVES = """SELECT sum((state->>'_stateID')::int) FROM "Games" """


class Peer:
    def __init__(self, client, database):
        self._client, self._database = client, database

    async def play(self, moves_each):
        """It answers before it writes, so the clock runs on until the writes have ended."""
        before, began = self._value(_MOVES), perf_counter()
        self._client.stdin.write(b"%d\n" % moves_each)
        waits = json.loads(await self._client.stdout.readline())
        while True:
            while self._value(_BUSY):
                await asyncio.sleep(0.005)
            seconds = perf_counter() - began
            if self._value(_MOVES) == before + len(waits):
                return seconds, waits
            await asyncio.sleep(0.005)

    def _value(self, statement):
        return self._database.execute(statement).fetchone()[0]


@asynccontextmanager
async def fastest(stage, size):
    url, ports = stage.service.database_url, [free_port(), free_port()]
    stage.database.execute("CREATE DATABASE boardgame")
    async with AsyncExitStack() as stack:
        database = stack.enter_context(psycopg.connect(url, dbname="boardgame", autocommit=True))
        for port in ports:
            await _node(stack, "boardgame_server.cjs", port, conninfo_to_dict(url)["host"])
        tried = {}
        for name, (processes, game) in SETTINGS.items():
            given = game, size.matches, wire.IN_FLIGHT, *ports[:processes]
            tried[name] = Peer(await _node(stack, "boardgame_client.cjs", *given), database)
            await tried[name].play(1)
        timings = {name: Timings() for name in tried}
        for _ in range(2):
            for name, peer in tried.items():
                timings[name].add(*await peer.play(2))
        best = max(timings, key=lambda name: timings[name].rate)
        rows = [(name, *timing.cells()) for name, timing in timings.items()]
        report.table("boardgame.io's settings", ("Tried", *COLUMNS), rows, f"Used below: {best}.")
        yield tried[best]


async def _node(stack, script, *arguments):
    env = os.environ | {"NODE_ENV": "production", "NODE_PATH": str(peers.boardgame_modules())}
    command = "node", Path(__file__).with_name(script), *map(str, arguments)
    process = await asyncio.create_subprocess_exec(
        *command, env=env, stdin=PIPE, stdout=PIPE, limit=2**22
    )

    @stack.push_async_callback
    async def stop():
        with suppress(ProcessLookupError):
            process.kill()
        await process.communicate()

    assert await process.stdout.readline() == b"ready\n", f"{script} did not start."
    return process
