"""What is stored: the bytes of a match, and a command's cost with ten times the matches."""

from statistics import median

from cards.games import GAMES
from tests.bench import load, report, scripts, wire
from tests.bench.stage import running

TABLES = {"matches_match": "id", "matches_entry": "match_id", "matches_seat": "match_id"}
TO_THE_END = 10**6


async def bytes_a_match(stage, size):
    rows = []
    for game in GAMES:
        made = await scripts.scripted(stage, game, await stage.groups(size.samples // 2))
        await load.send(stage, [script.take(TO_THE_END) for script in made])
        await stage.settled()
        ids = [script.id for script in made]
        stored = sum(_bytes(stage, table, key, ids) for table, key in TABLES.items())
        entries = sum(script.seq for script in made)
        rows.append((game, len(ids), f"{entries / len(ids):.0f}", f"{stored / len(ids):,.0f}"))
    report.table("A finished match on disk", ("Game", "Matches", "Entries", "Bytes"), rows)
    return []


def _bytes(stage, table, key, ids):
    """By how much these matches' rows grow an empty table of the same shape, with its indexes."""
    run, size = stage.database.execute, "SELECT pg_total_relation_size('weighed')"
    with stage.database.transaction(force_rollback=True):
        run(f"CREATE TABLE weighed (LIKE {table} INCLUDING ALL)")
        empty = stage.value(size)
        run(f"INSERT INTO weighed SELECT * FROM {table} WHERE {key} = ANY(%s)", [ids])
        return stage.value(size) - empty


async def ten_times(stage, size):
    with running() as crowded:
        sides = {stage: [], crowded: []}
        for side in sides:
            pairs = await side.groups(size.matches)
            sides[side] = await scripts.scripted(side, "sports-fan", pairs, scripts.dawdle)
            await load.send(side, [script.take(4) for script in sides[side]])
        _copy_tenfold(stage, crowded)
        links = {side: await wire.Link.to(side.port) for side in sides}
        waits = {side: [] for side in sides}
        for _ in range(size.rounds + 1):
            for pair in zip(*sides.values(), strict=True):
                for side, script in zip(sides, pair, strict=True):
                    waits[side].append(await load.timed(links[side], *script.take(1)))
        # The first pass brings each connection's web process up to date.
        usual, tenfold = (1000 * median(waits[side][size.matches :]) for side in sides)
        rows = []
        for side, took in zip(sides, (usual, tenfold), strict=True):
            links[side].close()
            counts = (side.value(f"SELECT count(*) FROM {table}") for table in list(TABLES)[:2])
            rows.append((*(f"{count:,}" for count in counts), f"{took:.2f}"))
    report.table("A command, by what is stored", ("Matches", "Entries", "Median, ms"), rows)
    return [report.at_most("a command with ten times the matches", tenfold / usual, 1.25)]


def _copy_tenfold(source, target):
    """The copies have new ids, spread through the index. They seat nobody, and are never due."""
    run = target.database.execute
    for table, key in TABLES.items():
        names = [c.name for c in run(f"SELECT * FROM {table} LIMIT 0").description]
        run(f"CREATE TEMPORARY TABLE originals (LIKE {table})")
        with (
            source.database.cursor().copy(f"COPY {table} TO STDOUT (FORMAT binary)") as rows,
            target.database.cursor().copy("COPY originals FROM STDIN (FORMAT binary)") as into,
        ):
            for block in rows:
                into.write(block)
        left_out = {"wake_at", "rematch_id", "player_id", "id"} - {key}
        kept = [name for name in names if name not in left_out]
        values = [f"left(md5({key} || n), 20)" if name == key else name for name in kept]
        with target.database.transaction():
            run("SET LOCAL session_replication_role = replica")  # Skips the checks of foreign keys.
            run(
                f"INSERT INTO {table} ({', '.join(kept)}) SELECT {', '.join(values)}"
                " FROM generate_series(1, 10) n, originals"
            )
        run("DROP TABLE originals")
    for side in (source, target):
        side.database.execute(f"VACUUM ANALYZE {', '.join(TABLES)}")
        side.database.execute("CHECKPOINT")
