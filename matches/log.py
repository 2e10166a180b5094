"""Reading a match from its log, and appending to it."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from typing import Any

import msgspec
from django.db import connection, transaction
from django.utils import timezone
from msgspec import Raw, Struct

from cards.engine.commands import Command
from cards.engine.events import Event
from cards.engine.game import AnyGame
from cards.engine.state import AnyState
from cards.games import GAMES
from matches import recent
from matches.live.announcing import announce
from matches.state import Change, MatchState, advance, events_decoder, fold


class Sitter(Struct, frozen=True, array_like=True):
    """Who holds a seat."""

    seat: int
    player_id: str | None
    name: str | None
    bot: str | None


class Loaded(Struct, frozen=True):
    """A match as it stood at one moment."""

    id: str
    state: MatchState
    sitters: Sequence[Sitter]

    def seat_of(self, player_id: str | None) -> int | None:
        return next((s.seat for s in self.sitters if player_id and s.player_id == player_id), None)


class Overtaken(Exception):
    """Someone else appended first. Load the match, and decide again."""


_sitters = msgspec.json.Decoder(list[Sitter]).decode
_rows = msgspec.json.Decoder(list[tuple[int, datetime, Raw]]).decode

_ENTRIES = """
    SELECT coalesce(json_agg(json_build_array(seq, at, events) ORDER BY seq), '[]')::text
    FROM matches_entry WHERE match_id = %(id)s AND seq > %(after)s
"""

# One statement sees one snapshot, so the seats and the entries always agree. It starts one entry
# before the remembered state, to see that the log still holds what was remembered.
_LOAD = f"""
    SELECT game, ({_ENTRIES}), (
        SELECT coalesce(json_agg(json_build_array(number, p.id, p.name, bot) ORDER BY number), '[]')
        FROM matches_seat s LEFT JOIN players_player p ON p.id = s.player_id
        WHERE s.match_id = %(id)s
    )::text
    FROM matches_match WHERE id = %(id)s
"""

# One statement is one transaction: the entry and its projections are written together.
_APPEND = """
    WITH moved AS (
        UPDATE matches_match
        SET seq = %(seq)s, status = %(status)s, visibility = %(visibility)s,
            waiting_on = %(waiting_on)s, result = %(result)s::jsonb, updated_at = %(updated_at)s,
            wake_at = %(wake_at)s, terms = coalesce(%(terms)s::jsonb, terms)
        WHERE id = %(id)s AND seq = %(seq)s - 1
        RETURNING id, seq, updated_at
    )
    INSERT INTO matches_entry (match_id, seq, at, command, events)
    SELECT id, seq, updated_at, %(command)s::jsonb, %(events)s::jsonb FROM moved
"""


def load(match_id: str) -> Loaded | None:
    """The match as it is now."""
    return _load(match_id, recent.recall(match_id))


def _load(match_id: str, known: MatchState | None) -> Loaded | None:
    with connection.cursor() as cursor:
        cursor.execute(_LOAD, {"id": match_id, "after": known.seq - 1 if known else 0})
        row = cursor.fetchone()
    if row is None:
        return None
    game, rows = GAMES[row[0]], _rows(row[1])
    if known and (not rows or rows.pop(0)[1] != known.at):
        return _load(match_id, None)  # The database went back in time, as after a restore.
    state = fold(game, _changes(game, rows), known)
    if rows:
        transaction.on_commit(partial(recent.remember, match_id, state))
    return Loaded(match_id, state, _sitters(row[2]))


def changes(match: Loaded, after: int, through: int) -> list[Change]:
    with connection.cursor() as cursor:
        cursor.execute(
            f"{_ENTRIES} AND seq <= %(through)s",
            {"id": match.id, "after": after, "through": min(through, match.state.seq)},
        )
        return _changes(match.state.game, _rows(cursor.fetchone()[0]))


def state_after(match: Loaded, seq: int) -> MatchState:
    return fold(match.state.game, changes(match, 0, seq))


def append(
    match: Loaded,
    events: Sequence[Event],
    command: Command | None = None,
    play: AnyState | None = None,
) -> Loaded:
    """Write the next entry, or raise `Overtaken`. `play` saves folding the game's events again."""
    seq, at = match.state.seq, match.state.at
    change = Change(seq + 1, max(timezone.now(), at) if seq else at, events)
    state = advance(match.state, change, play)
    row = projection(state)
    row |= {"id": match.id, "command": _json(command), "events": _json(events)}
    row["result"] = _json(row["result"])
    row["terms"] = None if match.state.play else _json(row["terms"])
    with connection.cursor() as cursor:
        cursor.execute(_APPEND, row)
        if cursor.rowcount == 0:
            raise Overtaken
    transaction.on_commit(partial(recent.remember, match.id, state))
    players = [sitter.player_id for sitter in match.sitters if sitter.player_id]
    transaction.on_commit(partial(announce, match.id, players))
    return Loaded(match.id, state, match.sitters)


def projection(state: MatchState) -> dict[str, Any]:
    """The columns of the match's row that follow from its log."""
    return {
        "seq": state.seq,
        "status": state.status,
        "visibility": state.terms.visibility,
        "terms": msgspec.to_builtins(state.terms),
        "waiting_on": state.waiting_on,
        "result": msgspec.to_builtins(state.play.result) if state.play else None,
        "updated_at": state.at,
        "wake_at": state.wake_at,
    }


def _changes(game: AnyGame, rows: Sequence[tuple[int, datetime, Raw]]) -> list[Change]:
    decode = events_decoder(game).decode
    return [Change(seq, at, decode(events)) for seq, at, events in rows]


def _json(value: object) -> str | None:
    return None if value is None else msgspec.json.encode(value).decode()
