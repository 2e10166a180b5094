import pytest


@pytest.fixture
def quick_hashes():
    """Not here: a release's passwords are hashed as the service hashes them."""
