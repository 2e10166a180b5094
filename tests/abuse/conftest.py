import pytest
from redis import Redis

from players.rest.counters import counters


@pytest.fixture
def limited(settings, servers, monkeypatch):
    """Limits are on, behind one proxy, and nothing has been counted."""
    settings.RATE_LIMITS, settings.PROXIES = True, 1
    # On a busy machine, a slow Redis must not be taken for a frozen one.
    monkeypatch.setattr("players.rest.counters.PATIENCE_SECONDS", 30)
    with Redis.from_url(settings.REDIS_URL) as redis:
        for key in redis.keys("LIMITS:*"):
            redis.delete(key)
    counters.cache_clear()
    yield
    counters.cache_clear()
