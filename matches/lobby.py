"""A match before play: create, ready, join, leave, cancel and start.

Each change holds the lock on the match's row, so that seats and log move together.
"""

import secrets

from django.db import transaction
from django.utils import timezone

from cards.engine.game import AnyGame
from matches import access, events, log, nudges, refusals, seat_decks, starting
from matches.log import Loaded
from matches.models import Match, Seat
from matches.state import MatchState
from players.accounts import Caller

CREATOR = 0


@transaction.atomic
def create(
    creator: Caller, game: AnyGame, terms: events.Terms, deck: str | None, *, draft: bool
) -> Loaded:
    now, seed = timezone.now(), secrets.token_bytes(32)
    blank = MatchState(game, terms, seed, now, now)
    seat_decks.brought(blank, creator.id, deck)
    row = Match.objects.create(game=game.id, created_at=now, updated_at=now)
    Seat.objects.create(match=row, number=CREATOR, player_id=creator.id, deck=deck)
    seat_bots(row.id, terms)
    match = log.append(Loaded(row.id, blank, ()), [events.Created(terms, seed.hex())])
    if not draft:
        return ready(row.id, creator)
    starting.pickable_cards(blank, creator.id)
    return reloaded(match)


def seat_bots(match_id: str, terms: events.Terms) -> None:
    Seat.objects.filter(match_id=match_id, bot__isnull=False).delete()
    bots = enumerate(terms.bots, terms.seats - len(terms.bots))
    Seat.objects.bulk_create(Seat(match_id=match_id, number=n, bot=bot) for n, bot in bots)


@transaction.atomic
def ready(match_id: str, caller: Caller) -> Loaded:
    match = creators(match_id, caller)
    require(match, "setup", "ready")
    if match.state.status == "ready":
        return match
    readied = events.Readied(starting.settled_options(match.state, caller.id))
    return _start_if_full(log.append(match, [readied]))


@transaction.atomic
def join(match_id: str, caller: Caller, deck: str | None, entropy: str | None) -> Loaded:
    match = _locked(match_id, caller)
    if match.seat_of(caller.id) is not None:
        if match.state.status in ("setup", "ready"):
            if deck is not None:
                seat_decks.brought(match.state, caller.id, deck)
            _bring(match, caller, deck=deck, entropy=entropy)
        return match
    require(match, "ready")
    free = set(range(match.state.terms.seats)) - {sitter.seat for sitter in match.sitters}
    if not free:
        raise refusals.MatchFull
    seat_decks.brought(match.state, caller.id, deck)
    Seat.objects.create(
        match_id=match.id, number=min(free), player_id=caller.id, deck=deck, entropy=entropy or ""
    )
    log.append(match, [events.Joined(min(free))])
    return _start_if_full(reloaded(match))


@transaction.atomic
def leave(match_id: str, caller: Caller) -> Loaded:
    """Nobody else could start the match, so the creator's leaving cancels it."""
    match = _locked(match_id, caller)
    seat = match.seat_of(caller.id)
    if seat is None:
        raise refusals.NotSeated
    if seat == CREATOR:
        return cancel(match_id, caller)
    require(match, "ready")
    Seat.objects.filter(match_id=match.id, number=seat).delete()
    log.append(match, [events.Vacated(seat)])
    return reloaded(match)


@transaction.atomic
def cancel(match_id: str, caller: Caller) -> Loaded:
    match = creators(match_id, caller)
    if match.state.status == "cancelled":
        return match
    require(match, "setup", "ready")
    return log.append(match, [events.Cancelled("creator")])


@transaction.atomic
def start(match_id: str, caller: Caller, entropy: str | None) -> Loaded:
    match = creators(match_id, caller)
    require(match, "ready")
    if len(match.sitters) < match.state.game.seats[0]:
        raise refusals.TooFewPlayers
    _bring(match, caller, entropy=entropy)
    return _begin(match)


def _start_if_full(match: Loaded) -> Loaded:
    terms = match.state.terms
    return _begin(match) if terms.auto_start and len(match.sitters) == terms.seats else match


def _begin(match: Loaded) -> Loaded:
    nudges.after(starting.begin(match))
    return reloaded(match)


def _bring(match: Loaded, caller: Caller, **things: str | None) -> None:
    given = {name: thing for name, thing in things.items() if thing is not None}
    Seat.objects.filter(match_id=match.id, player_id=caller.id).update(**given)


def _locked(match_id: str, caller: Caller) -> Loaded:
    Match.objects.select_for_update(no_key=True).filter(id=match_id).values("id").first()
    return access.visible(match_id, caller)


def creators(match_id: str, caller: Caller) -> Loaded:
    match = _locked(match_id, caller)
    if match.seat_of(caller.id) != CREATOR:
        raise refusals.NotCreator
    return match


def reloaded(match: Loaded) -> Loaded:
    again = log.load(match.id)
    assert again
    return again


def require(match: Loaded, *allowed: str) -> None:
    match match.state.status:
        case status if status in allowed:
            return
        case "setup":
            raise refusals.MatchNotReady
        case "cancelled":
            raise refusals.MatchNotReady("The match was cancelled. Find or create another.")
    raise refusals.MatchStarted
