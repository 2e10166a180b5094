"""Sports Fan games a second on one core, beside pyminion on the same Python."""

import json
import subprocess

from tests.bench import peers, report


async def measure(stage, size):
    command = [peers.pyminion_python(), "-m", "tests.bench.solo", str(size.rounds), str(size.games)]
    sides = json.loads(subprocess.check_output(command, cwd=peers.ROOT))
    games, rates, rows = size.rounds * size.games, {}, []
    for name, rounds in sides.items():
        seconds, turns = zip(*rounds, strict=True)
        rates[name] = games / sum(seconds)
        spread = f"{size.games / max(seconds):.0f} to {size.games / min(seconds):.0f}"
        rows.append((name, games, f"{rates[name]:.0f}", spread, f"{sum(turns) / games / 2:.2f}"))
    columns = "Engine", "Games", "A second", "Rounds", "Turns for each seat"
    report.table("`steady` against itself", columns, rows)
    ratio = rates["Scorebook"] / rates["pyminion"]
    return [report.at_least("games a second over pyminion's", ratio, 1)]
