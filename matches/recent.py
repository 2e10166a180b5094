"""This process's memory of recent matches. It is a head start on the log, never the truth."""

from threading import Lock

from cachetools import LRUCache

from matches.state import MatchState

MOST_MATCHES = 2000

_states: LRUCache[str, MatchState] = LRUCache(MOST_MATCHES)
_lock = Lock()


def recall(match_id: str) -> MatchState | None:
    with _lock:
        return _states.get(match_id)


def remember(match_id: str, state: MatchState) -> None:
    """Only for a state whose entries are all committed."""
    with _lock:
        _states[match_id] = state


def forget_all() -> None:
    with _lock:
        _states.clear()
