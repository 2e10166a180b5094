"""Checks that a game is its log: pure, the same once stored, and true to its declared types."""

import json
from itertools import zip_longest

from msgspec import ValidationError
from msgspec.json import Decoder, encode

from cards.engine import referee, showing
from cards.engine.events import PublicEvent, StartedShown
from cards.engine.game import Viewer
from cards.engine.storage import event_type
from cards.engine.words import Words
from tests.contract.trial import take


def _as_jsonb(value):
    """JSON as Postgres gives it back: each object's keys by length, then by their bytes."""

    def reordered(pairs):
        return dict(sorted(pairs, key=lambda pair: (len(pair[0].encode()), pair[0].encode())))

    return json.dumps(json.loads(encode(value), object_pairs_hook=reordered))


def _read_back(decoder, value, write=encode):
    try:
        read = decoder.decode(write(value))
    except ValidationError as error:
        raise AssertionError(f"{value} is not of the declared type: {error}") from error
    assert read == value, f"{value} is not of the declared type: it reads back as {read}"
    return read


def stored_events_fold_to_the_same_game(trial):
    game, sample = trial.game, set(trial.sample)
    decoder = Decoder(list[event_type(game)])
    for steps in trial.games:
        state = None
        for step in steps:
            if step in sample and step.command:
                events = take(game, state, step.command, step.key).events
                assert events == step.events, f"once stored, the game differs at {step}"
            state = referee.fold(game, _read_back(decoder, step.events, _as_jsonb), state)
            if step in sample or step is steps[-1]:
                assert state == step.after, f"the stored state differs after {step}"
                for seat in state.waiting_on:
                    stored, live = (referee.prompt(game, s, seat) for s in (state, step.after))
                    assert encode(stored) == encode(live), f"a stored prompt differs after {step}"


def a_command_never_changes_the_old_state(trial):
    for step in trial.sample:
        if step.command:
            was = repr(step.before.board)
            take(trial.game, step.before, step.command, step.key)
            assert repr(step.before.board) == was, f"the old board was changed by {step}"


def two_games_in_one_process_share_nothing(trial):
    """Games that were played one after another give the same events when played in turns."""
    game, states = trial.game, {}
    for steps in zip_longest(*trial.games[:3]):
        for step in filter(None, steps):
            if step.command:
                table = referee.decide(game, states[step.key], step.command, step.key)
            else:
                table = referee.start(game, step.before.setup, step.key)
            assert table.events == step.events, f"beside another, the game differs at {step}"
            states[step.key] = table.state


def _sights(trial):
    everyone = Viewer().union(*trial.viewers)
    return ((step, viewer) for step in trial.sample for viewer in (*trial.viewers, everyone))


def all_that_is_shown_has_its_declared_type(trial):
    game, types = trial.game, trial.game.types
    assert not game.card_faults(trial.catalogue), "the starter cards are refused"
    _read_back(Decoder(list[types.card]), list(trial.catalogue))
    _read_back(Decoder(list[types.face]), [game.face(card) for card in trial.catalogue])
    views, events = Decoder(types.view), Decoder(StartedShown | PublicEvent | types.shown)
    for step, viewer in _sights(trial):
        _read_back(views, game.view(step.after.board, viewer))
        for event in showing.shown(game, step.events, viewer):
            # The API adds the event's line of text under this name.
            assert "text" not in event.__struct_encode_fields__, f"{event} has a field `text`"
            _read_back(events, event)


def every_shown_event_is_told_in_a_line(trial):
    for step, viewer in _sights(trial):
        setup = step.after.setup
        names = [f"Seat {seat}" for seat in range(setup.seats)]
        words = Words(names, {card.key: card.name for card in setup.cards})
        for event in showing.shown(trial.game, step.events, viewer):
            line = showing.tell(trial.game, event, words)
            assert len((line or "").strip().splitlines()) == 1, f"{event} is told as {line!r}"


CHECKS = (
    stored_events_fold_to_the_same_game,
    a_command_never_changes_the_old_state,
    two_games_in_one_process_share_nothing,
    all_that_is_shown_has_its_declared_type,
    every_shown_event_is_told_in_a_line,
)
