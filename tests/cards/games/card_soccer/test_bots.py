"""The strong bot finds moves worked out by hand, answers legally whatever the cards, and wins."""

from random import Random

import pytest
from msgspec.structs import replace

from cards.engine.playout import play_out
from cards.games.card_soccer import GAME
from cards.games.card_soccer.board import Cards
from cards.games.card_soccer.bots.belief import any_hand, defenders_hand, goal_chance
from tests.cards.games.card_soccer.pitch import DECK, Pitch, deck

STRONG, RANDOM = GAME.bots["strong"], GAME.bots["random"]


def keys(kind, logos):
    return [k for k, c in DECK.items() if (c.kind, c.logos, c.treener) == (kind, logos, False)]


A1, A2, A3 = (keys("attack", logos) for logos in (1, 2, 3))
D1, D2, D3 = (keys("defence", logos) for logos in (1, 2, 3))
TREENER = next(card for card in DECK.values() if card.treener)


def move(pitch, seat, seed=0):
    return STRONG(pitch.view(seat), pitch.prompt(seat), DECK, Random(seed))


def third_turn(attack, answer, hand):
    """Seat 0 is to attack again, after its first attack met this answer. It has had four 2s."""
    pitch = Pitch().open_play(" ".join([*hand, *D2[1:4]]), " ".join(D3[1:4]))
    view = pitch.view(0)
    played = replace(view.played, attack=(attack, A1[-1]), defence=(answer, D2[4]))
    return replace(view, turn=replace(view.turn, number=3), played=played), pitch.prompt(0)


def test_it_saves_with_the_weakest_card_that_will_do():
    pitch = Pitch().open_play(A1[0], f"{D1[0]} {D2[-1]} {D3[0]}").answer(0, card=A1[0])
    assert move(pitch, 1) == {"card": (D2[-1],)}


def test_the_chance_of_a_goal_against_an_unknown_hand():
    # Of 1140 hands, 1 has only the three 1s and 165 have only the eleven 1s and 2s.
    belief = any_hand(Pitch().view(0), DECK)
    chances = [goal_chance(card, belief) for card in (DECK[A1[0]], DECK[A2[0]], DECK[A3[0]])]
    assert chances == pytest.approx([1 / 1140, 165 / 1140, 1])
    assert goal_chance(TREENER, belief) == pytest.approx(11 / 20)


def test_a_goal_shows_that_the_defender_had_no_stronger_card():
    # Its two cards left are no 3s. It drew one of 13 others, of which 9 are 3s.
    view, _ = third_turn(A2[0], D2[0], [A2[1]])
    assert goal_chance(DECK[A2[1]], defenders_hand(view, DECK)) == pytest.approx(4 / 13)


def test_the_seat_that_attacks_second_learns_from_its_own_attacks_alone():
    # As above, a turn later: it has had five 2s, so the card drawn is one of 12, of which 9 are 3s.
    view, _ = third_turn(A2[0], D2[0], [A2[1]])
    played = Cards((A1[0], *view.played.attack), (D2[5], *view.played.defence))
    view = replace(view, turn=replace(view.turn, number=4), played=played)
    assert goal_chance(DECK[A2[1]], defenders_hand(view, DECK)) == pytest.approx(3 / 12)


@pytest.mark.parametrize(("answer", "best"), [(D2[0], A2[1]), (D3[0], A1[0])])
def test_it_keeps_a_middling_attack_for_a_defender_shown_to_be_weak(answer, best):
    view, prompt = third_turn(A2[0], answer, [A1[0], A2[1]])
    assert STRONG(view, prompt, DECK, Random(0)) == {"card": (best,)}


def test_its_shootout_rows_follow_no_fixed_order():
    pitch = Pitch().level()
    moves = [move(pitch, 0, seed) for seed in range(40)]
    for choice in pitch.prompt(0).choices:
        assert {each[choice.name][0] for each in moves} == {option.id for option in choice.options}


@pytest.mark.parametrize(
    "edits",
    [
        {key: {"strength": 1 + 37 * n % 99} for n, key in enumerate(DECK)},
        {key: {"strength": 99 if key == A1[0] else 50} for key in DECK},
    ],
    ids=["all different", "one attack can score a penalty"],
)
def test_two_of_it_finish_with_any_playable_deck(edits):
    assert not GAME.card_faults(deck(edits))
    for seed in range(3):
        state = play_out(GAME, deck(edits), [STRONG, STRONG], {}, bytes([seed]))
        assert sorted(each.place for each in state.result.standings) == [1, 2]


def test_it_plays_on_when_cards_are_updated_during_the_match():
    updates = [replace(card, key=f"{card.key}-1", strength=99) for card in DECK.values()]
    later = DECK | {card.key: card for card in updates}

    def bot(view, prompt, cards, rng):
        return STRONG(view, prompt, later, rng)

    for seed in range(10):
        assert play_out(GAME, deck({}), [bot, bot], {}, bytes([seed])).result


def test_it_beats_random_more_often_than_not():
    wins = 0
    for seed in range(400):
        seat = seed % 2
        bots = [STRONG if each == seat else RANDOM for each in range(2)]
        result = play_out(GAME, deck({}), bots, {}, str(seed).encode()).result
        wins += any((each.seat, each.place) == (seat, 1) for each in result.standings)
    assert wins >= 0.57 * 400
