"""A web process's memory, after each part so far and then through a stretch of steady play."""

from tests.bench import load, report, scripts

BATCHES = 4


async def measure(stage, size):
    hall = load.Hall(stage, "sports-fan", size.matches, scripts.dawdle)
    sent, samples = 0, {}
    for _ in range(BATCHES):
        sent += len((await hall.play(15))[1])
        samples[f"{sent:,} more commands"] = max(stage.web_kilobytes())
    rows = [(after, f"{kb / 1024:.1f}") for after, kb in (stage.memory | samples).items()]
    report.table("The larger web process", ("After", "Resident, MB"), rows)
    first, *_, last = samples.values()
    return [report.at_most("memory at the end of steady play over its start", last / first, 1.05)]
