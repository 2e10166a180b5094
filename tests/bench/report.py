"""Prints figures as Markdown, and keeps the targets that they are held to."""

from typing import NamedTuple


class Target(NamedTuple):
    what: str
    measured: str
    wanted: str
    met: bool


def at_least(what, value, least):
    return Target(what, f"{value:.3f}", f"{least} or more", value >= least)


def at_most(what, value, most):
    return Target(what, f"{value:.3f}", f"{most} or less", value <= most)


def under(what, value, bound):
    return Target(what, f"{value:.3f}", f"under {bound}", value < bound)


def table(title, columns, rows, note=""):
    lines = [f"| {' | '.join(map(str, row))} |" for row in [columns, ["---"] * len(columns), *rows]]
    print("\n\n".join(filter(None, [f"## {title}", "\n".join(lines), note])) + "\n", flush=True)
