"""Collectable and special cards are for owning and trading."""

from cards import holdings
from tests.cards.test_trades import GAME, held, offer, register


def test_collectable_and_special_cards_can_be_owned_and_traded(home, away):
    holdings.change(register(home).id, GAME, add=["C1"])
    holdings.change(register(away).id, GAME, add=["X1"])
    away.post(offer(home, away, ["C1"], ["X1"]) + "/accept")
    assert (held(home), held(away)) == ({"X1": 1}, {"C1": 1})
