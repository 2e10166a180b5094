import pytest

from cards.games import GAMES
from matches import waking
from tests.client import seated


def play_out(player, match):
    while (now := player.get(match))["status"] == "playing":
        if now["prompt"]:
            player.answer(match)
        else:
            waking.sweep()
    return now


def test_the_sweep_plays_a_bot_whose_nudge_was_lost(home):
    assert play_out(home, seated([home], bots=["random"]))["result"]["reason"] == "completed"


@pytest.mark.parametrize("bot", [lambda *given: 1 / 0, lambda *given: {"card": ("nothing",)}])
def test_a_bot_that_fails_plays_the_default(home, monkeypatch, caplog, bot):
    monkeypatch.setitem(GAMES["card-soccer"].own_bots, "broken", bot)
    assert play_out(home, seated([home], bots=["broken"]))["result"]["reason"] == "completed"
    assert "plays the default" in caplog.text
