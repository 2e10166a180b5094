"""Shares all of a seat's unplayed athletes among the rounds to come, for the most points."""

from collections.abc import Sequence
from itertools import combinations

from cards.games.speedball_go.bots.forecast import Odds, form, genders
from cards.games.speedball_go.bots.sight import Sight
from cards.games.speedball_go.cards import TEAM_SIZE, Contest
from cards.games.speedball_go.energy import CAPTAIN_BONUS

PASSES = 4
"""The budget: how many times every swap of two cards is tried, at most."""
BACKING = 0.3
"""The part of a held attribute's help that an athlete is credited with."""


def plan(sight: Sight, odds: Sequence[Odds], field: str | None) -> list[list[str]]:
    """A team for each round from this one on. This round's comes from the hand."""
    held = set(sight.hand.players)
    values = {key: _values(sight, key, field) for key in sight.hand.players + sight.pile.players}
    places = _first_draft(sight, values)
    totals = [0.0] * len(odds)
    for key, at in places.items():
        totals[at] += values[key][at]
    worths = [each.worth(total) for each, total in zip(odds, totals, strict=True)]

    unplayed = sight.hand + sight.pile
    pairs = [*combinations(unplayed.male, 2), *combinations(unplayed.female, 2)]
    for _ in range(PASSES):
        before = sum(worths)
        for one, other in pairs:
            here, there = places[one], places[other]
            if here == there or (not here and other not in held) or (not there and one not in held):
                continue
            total_here = totals[here] + values[other][here] - values[one][here]
            total_there = totals[there] + values[one][there] - values[other][there]
            if total_here <= totals[here] and total_there <= totals[there]:
                continue
            worth_here, worth_there = odds[here].worth(total_here), odds[there].worth(total_there)
            if worth_here + worth_there > worths[here] + worths[there]:
                places[one], places[other] = there, here
                totals[here], totals[there] = total_here, total_there
                worths[here], worths[there] = worth_here, worth_there
        if sum(worths) == before:
            break

    teams: list[list[str]] = [[] for _ in odds]
    for key, at in places.items():
        teams[at].append(key)
    return teams


def _values(sight: Sight, key: str, field: str | None) -> list[float]:
    """What the athlete would add in each round."""
    player = sight.cards[key]
    value: dict[Contest, float] = dict(form(player, sight.cards[field] if field else None))
    for event, size in TEAM_SIZE.items():
        if key == sight.roles.captain:
            value[event] += CAPTAIN_BONUS.get(event, 0)
    return [value[each.event] for each in sight.rounds]


def _first_draft(sight: Sight, values: dict[str, list[float]]) -> dict[str, int]:
    """Each athlete's round, if this one and then the dearest took the best cards left."""
    unplayed, rounds = sight.hand + sight.pile, sight.rounds
    free = {"male": list(unplayed.male), "female": list(unplayed.female)}
    places = {}
    for at in (0, *sorted(range(1, len(rounds)), key=lambda n: -TEAM_SIZE[rounds[n].event])):
        for gender in genders(rounds[at]):
            choice = free[gender] if at else [k for k in free[gender] if k in sight.hand.players]
            key = max(choice, key=lambda each: values[each][at])
            free[gender].remove(key)
            places[key] = at
    return places
