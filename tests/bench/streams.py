"""What idle streams cost: commands a second with and without them, and their memory."""

import asyncio
from collections import deque
from pathlib import Path

from tests.bench import load, report, scripts, wire

STREAMS_A_PLAYER = 5


async def measure(stage, size):
    requests = await _idle_requests(stage, size.streams)
    hall = load.Hall(stage, "sports-fan", size.matches, scripts.dawdle)
    await hall.play(5)
    without, beside, growth = load.Timings(), load.Timings(), []
    without.add(*await hall.play(12))
    for _ in range(max(1, size.rounds // 2)):
        before, links = sum(stage.web_kilobytes()), []
        try:
            await _open(stage, deque(requests), links)
            growth.append((sum(stage.web_kilobytes()) - before) / len(links))
            # Long enough to take in the streams' heartbeats.
            beside.add(*await hall.play(40))
            assert _established(stage) >= len(links), "Some streams were closed."
        finally:
            for link in links:
                link.close()
        await asyncio.sleep(1.5)
        without.add(*await hall.play(12))
    rows = [(0, *without.cells()), (f"{len(requests):,}", *beside.cells())]
    note = f"At their first opening, the web processes grew by {growth[0]:.1f} KB a stream."
    report.table("Idle streams", ("Streams", *load.COLUMNS), rows, note)
    return [
        report.at_least(
            "rate with idle streams over that without", beside.rate / without.rate, 0.9
        ),
        report.under("KB a stream", growth[0], 50),
    ]


async def _idle_requests(stage, count):
    """Each player has three streams of a match in which nobody moves, and two feeds."""

    async def of_pair(link, pair):
        match = await scripts.start(link, "card-soccer", pair)
        paths = [f"/matches/{match['id']}/stream?after={match['seq']}", "/me/stream"]
        return [
            wire.request("GET", paths[number % 2], token)
            for token in pair
            for number in range(STREAMS_A_PLAYER)
        ]

    tokens = await stage.new_players(count // STREAMS_A_PLAYER)
    pairs = zip(tokens[::2], tokens[1::2], strict=True)
    return [raw for some in await wire.each(stage.port, pairs, of_pair) for raw in some]


async def _open(stage, requests, links):
    async def lane():
        while requests:
            raw = requests.pop()
            links.append(link := await wire.Link.to(stage.port))
            await link.send(raw)

    await wire.in_flight(lane)


def _established(stage):
    """How many connections the web server holds open."""
    rows = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
    return sum(row[1].endswith(f":{stage.port:04X}") and row[3] == "01" for row in rows)
