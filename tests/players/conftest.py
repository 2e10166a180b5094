import pytest

from tests.players.members import register
from tests.players.mock_stripe import SECRET, MockStripe


@pytest.fixture
def nada(visitor):
    return register(visitor, "Nada", email="nada@example.org")


@pytest.fixture
def stripe(settings, monkeypatch):
    """Keys are set, and every call goes to a server of the test's own."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with MockStripe() as mock:
        settings.STRIPE_API_BASE = mock.url
        settings.STRIPE_SECRET_KEY = "sk_test_local"
        settings.STRIPE_WEBHOOK_SECRET = SECRET
        settings.STRIPE_PRICE = "price_monthly"
        settings.STRIPE_RETURN_URL = "https://game.example/back"
        yield mock
