import pytest

from tests.cards.admin.desk import Desk


@pytest.fixture
def desk(db, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return Desk()
