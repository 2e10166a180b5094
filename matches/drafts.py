"""Changing a match's terms while it is in `setup`, when only its creator and bots are seated."""

from collections.abc import Callable

from django.db import transaction
from msgspec.structs import replace

from matches import events, lobby, lobby_lock, log, starting
from matches.events import Terms
from matches.refusals import NotADraft
from matches.state import Loaded
from players.accounts import Caller


@transaction.atomic
def edit(match_id: str, caller: Caller, change: Callable[[Loaded], Terms]) -> Loaded:
    """`change` runs under the match's lock, so two edits at once never undo each other."""
    match = lobby_lock.creators(match_id, caller)
    lobby_lock.require(match, "setup", "ready")
    if match.state.status == "ready":
        raise NotADraft
    terms = change(match)
    starting.pickable_cards(replace(match.state, terms=terms), caller.id)
    lobby.seat_bots(match.id, terms)
    return log.append(match, [events.Edited(terms)])


def fill(match_id: str, caller: Caller) -> Loaded:
    """Fill in what is still open in the options, as making the match ready would."""

    def filled(match: Loaded) -> Terms:
        return replace(match.state.terms, options=starting.settled_options(match.state, caller.id))

    return edit(match_id, caller, filled)
