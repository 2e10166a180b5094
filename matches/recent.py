"""This process's memory of recent matches. It is a head start on the log, never the truth."""

from threading import Lock

from cachetools import LRUCache

from matches.state import Loaded

MOST_MATCHES = 2000

_matches: LRUCache[str, Loaded] = LRUCache(MOST_MATCHES)
_lock = Lock()


def recall(match_id: str) -> Loaded | None:
    with _lock:
        return _matches.get(match_id)


def remember(match: Loaded) -> None:
    """Only for a match whose entries are all committed."""
    with _lock:
        _matches[match.id] = match


def forget_all() -> None:
    with _lock:
        _matches.clear()
