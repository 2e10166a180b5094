"""The kinds of card, and the few verbs that attributes and fields are made of."""

import re
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from cards.engine.cards import Card

Mode = Literal["simple", "energy"]
Gender = Literal["male", "female"]
Contest = Literal["solo", "singles", "speed_solo", "doubles", "relay"]
"""What the rulebook calls an event. In this code an event is something that happened."""
CardClass = Literal["common", "advanced", "epic", "elite", "legend"]

Rating = Annotated[float, Meta(ge=0, le=10, description="In tenths.")]
Hits = Annotated[int, Meta(ge=0, le=999)]
Energy = Annotated[float, Meta(ge=0, le=20, multiple_of=0.25)]
Label = Annotated[str, Meta(max_length=60)]

ROUNDS = 18
CARDS_OF_A_GENDER = 15
TEAM_SIZE: dict[Contest, int] = {"solo": 1, "singles": 1, "speed_solo": 1, "doubles": 2, "relay": 4}
RATED_EVENTS: tuple[Contest, ...] = ("solo", "singles", "doubles")
HIT_EVENTS: tuple[Contest, ...] = ("speed_solo", "relay")


def _check_tenths(**ratings: float) -> None:
    # Not `multiple_of`: in floats, 0.3 is no multiple of 0.1.
    for name, rating in ratings.items():
        if round(rating, 1) != rating:
            raise ValueError(f"`{name}` must be in whole tenths, such as 7.5, and is {rating}.")


class NumberedCard(Card, frozen=True, kw_only=True):
    """Its key is the letter of its kind, then the number that is printed on it."""

    letter: ClassVar[str]

    def __post_init__(self) -> None:
        # One spelling for each number, or P7 and P07 could share a deck.
        if not re.fullmatch(rf"{self.letter}[1-9][0-9]*(-[1-9][0-9]*)?", self.key):
            raise ValueError(
                f"The key of this {self.kind} card must be like {self.letter}7, or "
                f"{self.letter}7-1 for an update, with no leading zeros, and is '{self.key}'."
            )


class PlayerCard(NumberedCard, frozen=True, kw_only=True, tag="player"):
    """Its key holds its number and version. With no `person`, the name is the person."""

    letter = "P"

    gender: Gender
    nationality: Label
    club: Label
    active: bool
    legend: bool = False
    person: Label = ""
    solo: Rating
    singles: Rating
    doubles: Rating
    right: Hits
    left: Hits
    fore: Hits
    back: Hits

    def __post_init__(self) -> None:
        super().__post_init__()
        _check_tenths(solo=self.solo, singles=self.singles, doubles=self.doubles)

    @property
    def number(self) -> str:
        return self.key.removeprefix(self.letter)


class Effect(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag_field="verb"):
    """One thing that a card does."""


class ScoreEffect(Effect, frozen=True, kw_only=True):
    """Moves a score by `rating` in rated events and `hits` in the others, or else by `percent`.

    The rest are conditions on the line-up that it acts on. One that is empty always holds.
    """

    rating: Rating = 0.0
    hits: Hits = 0
    percent: Annotated[int, Meta(ge=0, le=100)] = 0
    events: tuple[Contest, ...] = ()
    gender: Gender | None = None
    classes: tuple[CardClass, ...] = ()
    club: Label = ""
    nationality: Label = ""
    active: bool | None = None

    def __post_init__(self) -> None:
        _check_tenths(rating=self.rating)
        if self.percent and (self.rating or self.hits):
            raise ValueError("Give an effect amounts (`rating`, `hits`) or a `percent`, not both.")
        if not (self.percent or self.rating or self.hits):
            raise ValueError("Give an effect amounts (`rating`, `hits`) or a `percent`.")
        for event in self.events:
            amount = "rating" if event in RATED_EVENTS else "hits"
            if not (self.percent or getattr(self, amount)):
                raise ValueError(f"An effect for the event '{event}' needs `{amount}` above 0.")


class Raise(ScoreEffect, frozen=True, kw_only=True, tag="raise"):
    """Raises the score of the seat that plays it. On a field, every seat's."""


class Lower(ScoreEffect, frozen=True, kw_only=True, tag="lower"):
    """Lowers one opponent's score, or with `all` each one's. On a field, every seat's."""

    all: bool = False


class Cancel(Effect, frozen=True, kw_only=True, tag="cancel"):
    """Undoes one attribute played this round."""


class NoDraws(Effect, frozen=True, kw_only=True, tag="no_draws"):
    """Wins a tie for the highest score."""


class EnergyEffect(Effect, frozen=True, kw_only=True):
    """Moves energy, so it has a meaning in Energy Mode alone."""

    energy: Energy

    def __post_init__(self) -> None:
        if not self.energy:
            raise ValueError("An effect that moves energy needs `energy` above 0.")


class GainEnergy(EnergyEffect, frozen=True, kw_only=True, tag="gain_energy"):
    """Gives energy to the seat that plays it."""


class DrainEnergy(EnergyEffect, frozen=True, kw_only=True, tag="drain_energy"):
    """Takes energy from one opponent, or with `all` from each, as far as they have it."""

    all: bool = False


AnyEffect = Raise | Lower | Cancel | NoDraws | GainEnergy | DrainEnergy


class AttributeCard(NumberedCard, frozen=True, kw_only=True, tag="attribute"):
    """It names at most one target: an opponent, or an attribute to cancel."""

    letter = "A"

    modes: tuple[Mode, ...]
    cost: Energy | None = None
    effects: Annotated[tuple[AnyEffect, ...], Meta(min_length=1, max_length=4)]

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.modes or len(set(self.modes)) < len(self.modes):
            raise ValueError("`modes` must list 'simple', 'energy' or both, once each.")
        if "energy" in self.modes and self.cost is None:
            raise ValueError("An attribute that is legal in Energy Mode needs a `cost`.")
        if "energy" not in self.modes and self.cost is not None:
            raise ValueError("An attribute that is not legal in Energy Mode has no `cost`.")
        if "simple" in self.modes and any(isinstance(e, EnergyEffect) for e in self.effects):
            raise ValueError("An attribute that moves energy can be legal in Energy Mode only.")
        # All effects on one opponent fall on the same one, so together they are one target.
        aimed = any(isinstance(e, Lower | DrainEnergy) and not e.all for e in self.effects)
        if aimed + sum(isinstance(e, Cancel) for e in self.effects) > 1:
            raise ValueError(
                "An attribute has one target at most: an opponent, or an attribute to cancel."
            )


class FieldCard(NumberedCard, frozen=True, kw_only=True, tag="field"):
    """It acts on every seat until another takes its place."""

    letter = "F"

    effects: Annotated[tuple[Raise | Lower, ...], Meta(max_length=4)] = ()


class Round(Struct, frozen=True, forbid_unknown_fields=True):
    """An event, and how many men and women each seat fields for it."""

    event: Contest
    male: Annotated[int, Meta(ge=0, le=2)] = 0
    female: Annotated[int, Meta(ge=0, le=2)] = 0

    def __post_init__(self) -> None:
        size, fielded = TEAM_SIZE[self.event], self.male + self.female
        if fielded != size:
            raise ValueError(
                f"In a '{self.event}' round `male` and `female` must add up to {size}, "
                f"not {fielded}."
            )


class SequenceCard(NumberedCard, frozen=True, kw_only=True, tag="sequence"):
    """The 18 rounds of a match. The `standard` one is used when the creator picks none."""

    letter = "S"

    rounds: tuple[Round, ...]
    standard: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.rounds) != ROUNDS:
            raise ValueError(f"A sequence needs {ROUNDS} rounds, and has {len(self.rounds)}.")
        men, women = sum(r.male for r in self.rounds), sum(r.female for r in self.rounds)
        if not men == women == CARDS_OF_A_GENDER:
            raise ValueError(
                f"A sequence must use {CARDS_OF_A_GENDER} men and {CARDS_OF_A_GENDER} women, "
                f"and uses {men} and {women}."
            )


class CollectableCard(NumberedCard, frozen=True, kw_only=True, tag="collectable"):
    """A piece of the sport's history, to own and trade. It is never played."""

    letter = "C"

    story: Annotated[str, Meta(max_length=300)] = ""


class SpecialCard(NumberedCard, frozen=True, kw_only=True, tag="special"):
    """A reward that only staff can give. It is never played."""

    letter = "X"

    story: Annotated[str, Meta(max_length=300)] = ""


AnyCard = PlayerCard | AttributeCard | FieldCard | SequenceCard | CollectableCard | SpecialCard
