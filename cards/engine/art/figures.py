"""Athletes as pictograms, and a football, each on a square of 100 around the origin."""

from typing import NamedTuple

from cards.engine.art.frame import INK, WHITE
from cards.engine.art.svg import Drawing, disc, patch, shape, stroke

Spot = tuple[int, int]


class Pose(NamedTuple):
    """The arms end at the leading `hand`. `ball` is where a ball would be."""

    head: Spot
    torso: str
    arms: str
    hand: Spot
    legs: str
    ball: Spot


RUN = Pose(
    (12, -38),
    "M6-21-3 4",
    "M-26-8-15-22 7-22 18-9",
    (33, -17),
    "M-38 26-16 28-3 4 18 17 13 43",
    (36, 38),
)
STRIKE = Pose(
    (10, -38),
    "M6-21 0 4",
    "M-29-29-12-26 6-22 22-14",
    (38, -20),
    "M-38 8-18 22 0 4 11 24 8 46",
    (30, 39),
)
VOLLEY = Pose(
    (-17, -38),
    "M-13-21-6 4",
    "M-42-8-30-20-13-22 6-24",
    (20, -34),
    "M-18 46-9 26-6 4 15 13 35 14",
    (50, 2),
)
LEAP = Pose(
    (14, -33),
    "M5-19-7 4",
    "M-30-14-14-26 5-20 18-7",
    (33, -10),
    "M-35 36-14 28-7 4 12 21 1 42",
    (35, -42),
)
OVERHEAD = Pose(
    (-39, 19),
    "M-22 14 4 6",
    "M-34 44-21 32-22 14-32-2",
    (-47, -6),
    "M-2-39 7-18 4 6 26-4 42 12",
    (-20, -42),
)
SLIDE = Pose(
    (-35, -12),
    "M-27 3-10 27",
    "M-50 34-43 17-27 3-8-5",
    (1, -20),
    "M38 38 14 35-10 28 9 12 24 23",
    (55, 32),
)
DIVE = Pose(
    (20, -11),
    "M4-2-18 12",
    "M34-35 13-26 4-2 26 7",
    (46, -8),
    "M-55 20-35 11-18 12-28 32-48 42",
    (53, -28),
)
BLOCK = Pose(
    (0, -38),
    "M0-20V4",
    "M-38-28-22-15 0-21 22-15",
    (38, -28),
    "M-26 46-20 22 0 4 20 22 26 46",
    (48, 12),
)
REACH = Pose(
    (0, -24),
    "M0-7V14",
    "M-14-43-20-23 0-8 20-23",
    (14, -43),
    "M-9 50-7 32 0 14 19 23 13 41",
    (0, -46),
)
STAND = Pose((0, -38), "M0-20V5", "M-13 3-24-10 0-21 24-10", (13, 3), "M-12 46 0 6 12 46", (31, 40))


def athlete(pose: Pose, limbs: str, shirt: str) -> Drawing:
    x, y = pose.hand
    return [
        stroke(f"{pose.legs}{pose.arms}L{x} {y}", limbs, 8),
        stroke(pose.torso, shirt, 15),
        disc(*pose.head, 8.5, limbs),
    ]


def football() -> Drawing:
    panel = "M0-17V-33M0-33-13-43Q0-49 13-43Z"
    panels = (
        patch(panel, INK, stroke=INK, stroke_width=4, transform=f"rotate({turn})")
        for turn in range(0, 360, 72)
    )
    return [
        disc(0, 0, 47, WHITE, stroke=INK, stroke_width=5),
        patch("M0-20 19-6 12 16H-12L-19-6Z", INK),
        shape("g", *panels),
    ]
