"""A bot that does its best for the round at hand, and never thinks of the next."""

from collections.abc import Mapping
from itertools import combinations, product
from random import Random
from typing import Any

from cards.engine.commands import Picks
from cards.engine.prompts import Prompt
from cards.games.speedball_go.bots.sight import Sight
from cards.games.speedball_go.view import View


def greedy(view: View, prompt: Prompt, cards: Mapping[str, Any], rng: Random) -> Picks:
    sight = Sight(view, cards)
    match prompt.kind:
        case "field":
            return _field(sight, prompt)
        case "lineup":
            team = max(_teams(sight), key=lambda each: sight.total(sight.event, each, sight.field))
            return sight.lineup_picks(prompt, team)
        case "positions":
            return sight.position_picks()
    return _attribute(sight, prompt)


def _teams(sight: Sight) -> list[tuple[str, ...]]:
    now, hand = sight.rounds[0], sight.hand
    pairs = product(combinations(hand.male, now.male), combinations(hand.female, now.female))
    return [sight.in_order(now.event, men + women) for men, women in pairs]


def _field(sight: Sight, prompt: Prompt) -> Picks:
    """The field under which its best line-up scores the most, if that beats the one in force."""
    teams = _teams(sight)

    def best(field: str | None) -> int:
        return max(sight.total(sight.event, team, field) for team in teams)

    option = max(prompt.choices[0].options, key=lambda each: best(each.card))
    return {"card": (option.id,) if best(option.card) > best(sight.field) else ()}


def _attribute(sight: Sight, prompt: Prompt) -> Picks:
    """Until it leads alone, whichever card gains the most on the leader."""
    options, (lead, _) = prompt.choices[0].options, sight.standing()
    if lead > 0 or not options:
        return {"play": ()}
    option = max(options, key=lambda each: sight.standing([each])[0])
    return {"play": (option.id,) if sight.standing([option])[0] > lead else ()}
