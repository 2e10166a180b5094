from datetime import UTC, datetime, timedelta

import pytest
from django.core.management import call_command

from matches import heartbeats, waking
from tests.client import User, in_process, play_defaults, seated


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        call_command("load_starter_cards", verbosity=0)


@pytest.fixture(autouse=True)
def quick_hashes(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


@pytest.fixture
def visitor(db):
    return User(in_process())


@pytest.fixture
def home(visitor):
    return visitor.guest("Home")


@pytest.fixture
def away(visitor):
    return visitor.guest("Away")


@pytest.fixture
def match(home, away):
    """The path of a game of Card Soccer that has just started, with Home in seat 0."""
    return seated([home, away])


class Clock:
    """Stops time, and moves it on with the web and the sweeper running or not."""

    def __init__(self, time_machine):
        self._time = time_machine
        time_machine.move_to(datetime(2030, 1, 1, 12, tzinfo=UTC), tick=False)
        self.run(0)

    def run(self, seconds, web=True, sweeper=True):
        for step in [0] + [1] * seconds:
            self.skip(step)
            if web:
                heartbeats.beat("web")
            if sweeper:
                waking.sweep()

    def skip(self, seconds):
        self._time.shift(timedelta(seconds=seconds))


@pytest.fixture
def clock(db, time_machine):
    """Ask for it before any fixture that makes a match."""
    return Clock(time_machine)


@pytest.fixture
def shootout():
    """Gives a function that brings a match between two players to its first shootout."""

    def reach(*players):
        # About one game in six is level, so 200 tries fail once in 10**15 runs.
        for _ in range(200):
            match = seated(players)
            if not play_defaults(match, players, lambda now: len(now["waiting_on"]) == 2)["result"]:
                return match
        raise AssertionError("No game was level.")

    return reach
