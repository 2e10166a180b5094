"""The kinds of card, and the few verbs that attributes and fields are made of."""

from typing import Annotated, Literal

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


class PlayerCard(Card, frozen=True, kw_only=True, tag="player"):
    """Its key holds its number and version. With no `person`, the name is the person."""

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


class Effect(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag_field="verb"):
    """One thing that a card does."""


class ScoreEffect(Effect, frozen=True, kw_only=True):
    """Moves a score by `rating` in rated events and `hits` in the others, or else by `percent`.

    The rest are conditions on the line-up that it acts on. One that is empty always holds.
    """

    rating: Rating = 0
    hits: Hits = 0
    percent: Annotated[int, Meta(ge=0, le=100)] = 0
    events: tuple[Contest, ...] = ()
    gender: Gender | None = None
    classes: tuple[CardClass, ...] = ()
    club: Label = ""
    nationality: Label = ""
    active: bool | None = None


class Raise(ScoreEffect, frozen=True, kw_only=True, tag="raise"):
    """Raises the score of the seat that plays it. On a field, every seat's."""


class Lower(ScoreEffect, frozen=True, kw_only=True, tag="lower"):
    """Lowers one opponent's score, or with `all` each one's. On a field, every seat's."""

    all: bool = False


class Cancel(Effect, frozen=True, kw_only=True, tag="cancel"):
    """Undoes one attribute played this round."""


class NoDraws(Effect, frozen=True, kw_only=True, tag="no_draws"):
    """Wins a tie for the highest score."""


class GainEnergy(Effect, frozen=True, kw_only=True, tag="gain_energy"):
    """Gives energy to the seat that plays it."""

    energy: Energy


class DrainEnergy(Effect, frozen=True, kw_only=True, tag="drain_energy"):
    """Takes energy from one opponent, or with `all` from each, as far as they have it."""

    energy: Energy
    all: bool = False


AnyEffect = Raise | Lower | Cancel | NoDraws | GainEnergy | DrainEnergy


class AttributeCard(Card, frozen=True, kw_only=True, tag="attribute"):
    """It names at most one target: an opponent, or an attribute to cancel."""

    modes: tuple[Mode, ...]
    cost: Energy | None = None
    effects: Annotated[tuple[AnyEffect, ...], Meta(min_length=1, max_length=4)]


class FieldCard(Card, frozen=True, kw_only=True, tag="field"):
    """It acts on every seat until another takes its place."""

    effects: Annotated[tuple[Raise | Lower, ...], Meta(max_length=4)] = ()


class Round(Struct, frozen=True, forbid_unknown_fields=True):
    """An event, and how many men and women each seat fields for it."""

    event: Contest
    male: Annotated[int, Meta(ge=0, le=2)] = 0
    female: Annotated[int, Meta(ge=0, le=2)] = 0


class SequenceCard(Card, frozen=True, kw_only=True, tag="sequence"):
    """The 18 rounds of a match. The `standard` one is used when the creator picks none."""

    rounds: tuple[Round, ...]
    standard: bool = False


class CollectableCard(Card, frozen=True, kw_only=True, tag="collectable"):
    """A piece of the sport's history, to own and trade. It is never played."""

    story: Annotated[str, Meta(max_length=300)] = ""


class SpecialCard(Card, frozen=True, kw_only=True, tag="special"):
    """A reward that only staff can give. It is never played."""

    story: Annotated[str, Meta(max_length=300)] = ""


AnyCard = PlayerCard | AttributeCard | FieldCard | SequenceCard | CollectableCard | SpecialCard
