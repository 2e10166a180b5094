"""Checks that no seat and no spectator learns what the rules hide from them."""

from collections import Counter
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct
from msgspec.json import encode
from msgspec.structs import astuple, replace

from cards.engine import referee, showing
from cards.engine.commands import Answer, InvalidAnswer
from cards.engine.events import Event, PublicEvent, Started
from cards.engine.game import SPECTATOR, Viewer
from tests.contract.trial import any_answer, take


def _named(trial, value):
    """The card keys anywhere in a view or an event, in order."""
    if isinstance(value, str):
        return [value] if value in trial.keys else []
    if isinstance(value, Struct):
        value = astuple(value)
    elif isinstance(value, dict):
        value = tuple(value.items())
    if isinstance(value, tuple | list | set | frozenset):
        return [key for item in value for key in _named(trial, item)]
    return []


def _redealt(trial, state, viewer, rng):
    return replace(state, board=trial.game.redeal(state.board, viewer, trial.catalogue, rng))


class Glimpse(NamedTuple):
    """One event as a viewer meets it. `shown` is None for the engine's own, which name no card."""

    type: type
    before: Struct
    shown: Event | None
    after: Struct


def _glimpses(game, step, viewer):
    state, view = step.before, game.view(step.before.board, viewer)
    for event in step.events:
        before, shown = view, None
        # A game's first step begins from the board that `Started` made.
        if not isinstance(event, Started):
            state = referee.fold(game, [event], state)
        if not isinstance(event, PublicEvent):
            shown = showing.show(game, event, viewer)
        view = game.view(state.board, viewer)
        yield Glimpse(type(event), before, shown, view)


def a_redeal_changes_nothing_that_the_viewer_sees(trial):
    game, rng = trial.game, trial.rng("redeal")

    def sight(state, viewer):
        prompts = [referee.prompt(game, state, seat) for seat in viewer]
        return encode((game.view(state.board, viewer), prompts, state.waiting_on))

    for step in trial.sample:
        for viewer in trial.viewers:
            real = sight(step.after, viewer)
            twin = sight(_redealt(trial, step.after, viewer, rng), viewer)
            assert real == twin, f"{set(viewer)} sees a secret after {step}:\n{real}\n{twin}"


def a_redeal_changes_what_the_viewer_does_not_see(trial):
    """Without this, a game could pass the other checks by dealing nothing again."""
    game, rng = trial.game, trial.rng("idle")
    boards = [step.after.board for step in trial.sample]

    def changes(viewer, seen):
        return any(seen(b) != seen(game.redeal(b, viewer, trial.catalogue, rng)) for b in boards)

    def cards_of(viewer):
        return lambda board: _named(trial, game.view(board, viewer))

    for viewer in trial.viewers:
        assert changes(viewer, lambda board: board), f"nothing is redealt for {set(viewer)}"
        for other in trial.viewers:
            if other != viewer and any(
                cards_of(other)(b) != cards_of(SPECTATOR)(b) for b in boards
            ):
                assert changes(viewer, cards_of(other)), f"{set(other)} always keeps its cards"


def events_and_prompts_name_only_cards_in_view(trial):
    game = trial.game
    for step in trial.sample:
        for viewer in trial.viewers:
            for glimpse in _glimpses(game, step, viewer):
                if named := set(_named(trial, glimpse.shown)):
                    hidden = named - set(_named(trial, (glimpse.before, glimpse.after)))
                    assert not hidden, f"{glimpse.shown} shows {set(viewer)} {hidden} at {step}"
        for seat in step.after.waiting_on:
            prompt = referee.prompt(game, step.after, seat)
            named = {prompt.card, *(o.card for choice in prompt.choices for o in choice.options)}
            hidden = named - {None, *_named(trial, game.view(step.after.board, Viewer({seat})))}
            assert not hidden, f"seat {seat} is offered {hidden} after {step}"


def _twins(trial):
    """Each sampled step, beside ones like it in a world that the viewer cannot tell apart."""
    game, rng = trial.game, trial.rng("twins")
    for step in trial.sample:
        for viewer in trial.viewers if step.command else ():
            state = _redealt(trial, step.before, viewer, rng)
            commands = [step.command]
            if isinstance(step.command, Answer) and step.command.seat not in viewer:
                commands.append(any_answer(game, state, step.command.seat, rng))
            real = list(_glimpses(game, step, viewer))
            for command in commands:
                try:
                    twin = take(game, state, command, rng.randbytes(8))
                except InvalidAnswer:
                    assert command.seat not in viewer, f"a secret decides what fits at {step}"
                    continue
                yield viewer, step, real, twin, list(_glimpses(game, twin, viewer))


def twin_worlds_show_the_same_cards(trial):
    """Catches a leak of cards that are also in view elsewhere, as those of a Supply are."""
    for viewer, step, real, _, other in _twins(trial):
        for here, there in zip(real, other, strict=False):
            if (here.type, here.after) != (there.type, there.after):
                break
            ours, theirs = _named(trial, here.shown), _named(trial, there.shown)
            if ours == theirs:
                continue
            # Cards that end up in view, as in a draw, may come in any order.
            # Those that leave it, as in a shuffle of face-up discards, may not.
            harmless = Counter(ours) == Counter(theirs) <= Counter(_named(trial, here.after))
            assert harmless, f"{set(viewer)} is shown {here.shown} or {there.shown} at {step}"


def twin_worlds_wait_on_the_same_seats(trial):
    """So a seat is not asked only when it holds a card to answer with.

    Worlds whose views part are let be, since a rule may be about to show why it asked or did not.
    """

    def views(glimpses):
        return [view for view, _ in groupby([glimpses[0].before, *(g.after for g in glimpses)])]

    def news(glimpses):
        return [glimpse.shown for glimpse in glimpses if glimpse.shown]

    for viewer, step, real, twin, other in _twins(trial):
        # Another answer may lead elsewhere, if the viewer is told that it was another.
        if views(real) == views(other) and (
            twin.command == step.command or news(real) == news(other)
        ):
            ours, theirs = ({(a.seat, a.kind) for a in s.after.prompts} for s in (step, twin))
            assert ours == theirs, f"{set(viewer)} learns from {ours} or {theirs} at {step}"


CHECKS = (
    a_redeal_changes_nothing_that_the_viewer_sees,
    a_redeal_changes_what_the_viewer_does_not_see,
    events_and_prompts_name_only_cards_in_view,
    twin_worlds_show_the_same_cards,
    twin_worlds_wait_on_the_same_seats,
)
