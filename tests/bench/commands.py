"""Accepted commands a second in each game, beside boardgame.io and a view that appends a row."""

from collections import defaultdict, deque
from functools import partial

from cards.games import GAMES
from tests.bench import boardgame, load, report, wire
from tests.bench.scripts import Step

BASELINE, PEER = "a view that appends a row", "boardgame.io"
NOTE = (
    "Answers are worked out ahead, so only commands are timed, and no side tells the other seat. "
    "In the rows with fetches, a player also gets the match whenever the last command was not "
    "theirs: that counts in the rate, but not as a command or in its wait."
)


async def measure(stage, size):
    async with boardgame.fastest(stage, size) as peer:
        timings = await _rounds(stage, size, {PEER: partial(peer.play, 5)})
    targets = _against_baseline(timings)
    for game in GAMES:
        ours, theirs = timings[game], timings[PEER]
        targets += [
            report.at_least(f"{game}: rate over {PEER}'s", ours.rate / theirs.rate, 2.5),
            report.under(f"{game}: p99 over {PEER}'s", ours.p99_ms / theirs.p99_ms, 1),
        ]
    return targets


async def without_peer(stage, size):
    return _against_baseline(await _rounds(stage, size, {}))


async def _rounds(stage, size, peers):
    stage.database.execute(
        "CREATE TABLE IF NOT EXISTS bench_row (id bigserial PRIMARY KEY, body jsonb)"
    )
    sides = {BASELINE: partial(_append, stage, size, 10), **peers}
    await _append(stage, size, 2)
    for game in GAMES:
        hall = load.Hall(stage, game, size.matches)
        await hall.play(2)
        sides[game] = partial(hall.play, 10)
        sides[f"{game}, with fetches"] = partial(hall.play, 3, fetching=True)
    timings = defaultdict(load.Timings)
    for number in range(size.rounds):
        for name in reversed(sides) if number % 2 else sides:
            timings[name].add(*await sides[name]())
    title = f"Commands a second: {size.matches} matches, {wire.IN_FLIGHT} in flight"
    report.table(title, ("Side", *load.COLUMNS), [(n, *timings[n].cells()) for n in sides], NOTE)
    return timings


async def _append(stage, size, each):
    body = {"prompt": "0-1", "answer": {"action": ["end"]}}
    runs = [
        deque(Step(token, wire.request("POST", "/append", token, body)) for token in pair)
        for pair in await stage.groups(size.matches)
    ]
    return await load.send(stage, [steps * (each // 2) for steps in runs])


def _against_baseline(timings):
    floor = timings[BASELINE].rate
    return [
        report.at_least(f"{game}: rate over the appending view's", timings[game].rate / floor, 0.5)
        for game in GAMES
    ]
