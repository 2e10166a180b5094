"""Each starter Play, with what it should do worked out by hand.

A test's name begins with its card's key. A Clipboard is (plays, redeems, points), and running the
card has used the turn's one Play.
"""

from cards.games.sports_fan.starter import starter_cards
from tests.cards.games.sports_fan.table import Table, cards

DECK = "deuce hat-trick on-fire rookie all-star olympian"
TURN = (0, "turn")


def run(key, hand="", deck=DECK, **rest):
    return Table(hand=f"{key} {hand}", deck=deck, **rest).play(key)


def test_every_starter_play_has_a_test_of_its_own():
    def tested(key):
        return any(name.startswith(f"test_{key.replace('-', '_')}_") for name in globals())

    assert [c.key for c in starter_cards() if c.kind == "play" and not tested(c.key)] == []


# Home Ground


def test_give_and_go_draws_as_many_as_were_discarded():
    table = run("give-and-go", "rookie*3 goal")
    assert (table.choice.min, table.choice.max) == (0, 2)
    table.pick("rookie*2")
    assert table.hand() == cards("deuce goal hat-trick rookie")
    assert (table.side().discard, table.clipboard) == (cards("rookie*2"), (2, 1, 1))


def test_glove_save_gives_a_card_and_a_point():
    table = run("glove-save")
    assert (table.hand(), table.clipboard) == (cards("deuce"), (0, 1, 1))


def test_glove_save_shields_and_draws_when_shown():
    table = run("rolling-maul", others=[{"hand": "glove-save", "deck": "deuce goal"}])
    table.pick("glove-save").pick()
    assert (table.hand(1), table.side(1).discard) == (cards("deuce glove-save"), ())


def test_blitz_costs_a_full_hand_one_card_and_spares_a_short_one():
    full = {"hand": "goal*3 rookie*2", "deck": "deuce"}
    table = run("blitz", others=[{"hand": "goal*4", "deck": "deuce"}, full])
    assert (table.asked, table.choice.min, table.choice.max) == ((2, "discard"), 2, 2)
    table.pick("rookie*2")
    assert (table.hand(1), table.hand(2)) == (cards("goal*4"), cards("deuce goal*3"))
    assert table.clipboard == (0, 1, 2)


def test_buzzer_beater_is_worth_one_point_or_four_if_tossed():
    kept, tossed = run("buzzer-beater").pick(), run("buzzer-beater").agree()
    assert (kept.clipboard, kept.board.field) == ((0, 1, 1), cards("buzzer-beater"))
    assert (tossed.clipboard, tossed.board.tossed) == ((0, 1, 4), cards("buzzer-beater"))


def test_home_crowd_gives_a_point_for_each_trophy_in_hand():
    table = run("home-crowd", "rookie olympian goal")
    assert (table.clipboard, table.hand()) == ((1, 2, 1 + 2), cards("goal olympian rookie"))


def test_sacrifice_bunt_pays_only_for_a_trophy():
    trophy = run("sacrifice-bunt", "rookie goal").pick("rookie")
    assert (trophy.clipboard, trophy.board.tossed) == ((1, 1, 2), cards("rookie"))
    assert run("sacrifice-bunt", "rookie goal").pick("goal").clipboard == (1, 1, 0)


def test_fast_break_draws_three():
    table = run("fast-break")
    assert (table.hand(), table.clipboard) == (cards("deuce hat-trick on-fire"), (0, 1, 0))


def test_huddle_gives_two_plays_and_either_two_cards_or_a_point_and_a_redeem():
    card, points = run("huddle", deck="deuce*3").choose(1), run("huddle").choose(2)
    assert (card.hand(), card.clipboard) == (cards("deuce*2"), (2, 1, 0))
    assert (points.hand(), points.clipboard) == ((), (2, 2, 1))


def test_power_play_counts_the_plays_in_the_field_and_itself():
    table = run("power-play", "power-play*2").play("power-play").play("power-play")
    assert table.clipboard == (1, 1, 1 + 2 + 3)


def test_twelfth_player_gains_a_cheap_play_onto_the_deck():
    table = run("twelfth-player", supply="blitz centre-pass")
    assert table.offered() == cards("blitz twelfth-player")
    table.pick("blitz")
    assert (table.side().deck[:2], table.clipboard) == (cards("blitz deuce"), (0, 1, 1))


def test_centre_pass_draws_two_and_lowers_costs_but_not_below_nothing():
    table = run("centre-pass")
    assert (table.hand(), table.clipboard) == (cards("deuce hat-trick"), (0, 2, 0))
    assert [table.board.pile(card).cost for card in ("goal", "olympian")] == [0, 7]


def test_rolling_maul_hands_out_goals_while_they_last():
    table = run("rolling-maul", others=[{}, {}, {}], piles={"goal": 2})
    assert [table.side(seat).discard for seat in range(4)] == [(), ("goal",), ("goal",), ()]
    assert (table.hand(), table.clipboard) == (cards("deuce hat-trick"), (0, 1, 1))


def test_set_and_spike_draws_and_runs_a_play_twice():
    table = run("set-and-spike", deck="fast-break goal*7").pick("fast-break")
    assert (table.hand(), table.clipboard) == (cards("goal*6"), (0, 1, 0))
    assert table.board.field == cards("set-and-spike fast-break")


def test_grand_slam_scores_five_and_gives_opponents_a_card_with_no_react():
    table = run("grand-slam", others=[{"hand": "glove-save", "deck": "deuce goal"}])
    assert (table.asked, table.clipboard) == (TURN, (0, 2, 5))
    assert table.hand(1) == cards("deuce glove-save")


# Long Haul


def test_even_pace_saves_up_to_two_cards_for_the_next_turn():
    table = run("even-pace", "deuce*2 rookie", deck="goal*6").pick("deuce*2")
    assert (table.hand(), table.clipboard) == (cards("goal rookie"), (1, 1, 1))
    assert table.end().end().hand() == cards("deuce*2 goal*5")


def test_drop_ballast_draws_as_many_as_were_tossed():
    table = run("drop-ballast", "rookie goal*2").pick("goal rookie")
    assert table.hand() == cards("deuce goal hat-trick")
    assert sorted(table.board.tossed) == ["goal", "rookie"]


def test_lap_of_honour_shelves_trophies_that_still_score():
    table = run("lap-of-honour", "rookie all-star goal", deck="goal*5")
    assert table.offered() == cards("all-star rookie")
    assert table.pick("all-star rookie").clipboard == (0, 1, 3)
    table.end().end()
    assert (sorted(table.side().shelf), table.side().trophies) == (["all-star", "rookie"], 4)


def test_pit_stop_swaps_itself_and_a_card_for_a_deuce_in_hand():
    table = run("pit-stop", "rookie goal").pick("rookie")
    assert (table.hand(), table.board.tossed) == (cards("deuce goal"), cards("rookie pit-stop"))


def test_altitude_camp_trades_a_card_for_one_costing_one_more_in_hand():
    table = run("altitude-camp", "rookie goal").pick("rookie")
    assert table.offered() == cards("deuce goal rookie")
    table.pick("deuce")
    assert (table.hand(), table.clipboard) == (cards("deuce goal"), (1, 1, 0))


def test_baton_pass_draws_two_and_hands_one_on():
    table = run("baton-pass", "goal").pick("hat-trick")
    assert (table.hand(), table.clipboard) == (cards("deuce goal"), (2, 1, 0))
    assert table.side().deck[:2] == cards("hat-trick on-fire")


def test_choppy_water_discards_the_point_card_that_its_you_pick():
    table = run("choppy-water", others=[{"deck": "goal rookie on-fire deuce"}])
    assert (table.asked, table.offered()) == ((0, "discard"), cards("goal on-fire"))
    side = table.pick("on-fire").side(1)
    assert (side.deck, side.discard) == (cards("goal rookie deuce"), cards("on-fire"))
    assert table.clipboard == (0, 1, 2)


def test_final_stretch_draws_two_for_each_empty_pile():
    assert run("final-stretch").hand() == ()
    table = run("final-stretch", piles={"rookie": 0, "deuce": 0})
    assert (len(table.hand()), table.clipboard) == (4, (0, 2, 2))


def test_second_wind_swaps_the_hand_for_four_cards():
    table = run("second-wind", "goal*2")
    assert table.hand() == cards("deuce hat-trick on-fire rookie")
    assert (table.side().discard, table.clipboard) == (cards("goal*2"), (1, 1, 0))


def test_second_wind_draws_two_when_shown_but_does_not_shield():
    table = run("rolling-maul", others=[{"hand": "second-wind", "deck": "deuce*3"}])
    table.pick("second-wind").pick()
    assert (table.hand(1), table.side(1).discard) == (cards("deuce*2 second-wind"), ("goal",))


def test_slipstream_doubles_from_the_third_play_on():
    table = run("slipstream", "slipstream*2", deck="goal*6").play("slipstream")
    assert (table.hand(), table.clipboard) == (cards("goal*2 slipstream"), (1, 1, 0))
    table.play("slipstream")
    assert (table.hand(), table.clipboard) == (cards("goal*4"), (2, 1, 0))


def test_breakaway_draws_three_and_cuts_hands_to_four():
    table = run("breakaway", others=[{"hand": "goal*4 deuce rookie", "deck": "on-fire"}])
    assert (table.asked, table.choice.min, table.choice.max) == ((1, "put_on_deck"), 2, 2)
    table.pick("rookie deuce")
    assert (table.hand(1), table.side(1).deck) == (cards("goal*4"), cards("rookie deuce on-fire"))
    assert table.hand() == cards("deuce hat-trick on-fire")


def test_summit_push_gains_a_hat_trick_only_for_two_discards():
    table = run("summit-push", "rookie*2 goal", deck="deuce").pick("rookie*2")
    assert (table.hand(), table.side().deck) == (cards("goal"), cards("hat-trick deuce"))
    short = run("summit-push", "rookie", deck="deuce").side()
    assert (short.discard, short.deck) == (cards("rookie"), cards("deuce"))


def test_negative_split_draws_four_and_saves_one():
    table = run("negative-split").pick("on-fire")
    assert (table.hand(), table.side().aside) == (cards("deuce hat-trick rookie"), ("on-fire",))


# Mind Games


def test_read_the_green_draws_then_discards_or_reorders_the_top_two():
    swapped = run("read-the-green", deck=f"goal {DECK}").pick().pick("hat-trick deuce")
    assert swapped.side().deck[:3] == cards("hat-trick deuce on-fire")
    table = run("read-the-green", deck=f"goal {DECK}").pick("deuce")
    assert (table.side().deck[:2], table.side().discard) == (cards("hat-trick on-fire"), ("deuce",))
    assert (table.asked, table.hand(), table.clipboard) == (TURN, ("goal",), (1, 1, 0))


def test_takeout_tosses_one_of_three_and_discards_the_others():
    table = run("takeout", deck="deuce rookie goal on-fire").pick("rookie")
    assert (table.board.tossed, table.side().deck) == (cards("rookie"), cards("on-fire"))
    assert (sorted(table.side().discard), table.clipboard) == (["deuce", "goal"], (0, 1, 2))


def test_bullseye_takes_the_top_card_and_pays_if_it_is_a_trophy():
    hit, miss = run("bullseye", deck="rookie goal"), run("bullseye", deck="goal rookie")
    assert (hit.hand(), hit.clipboard) == (cards("rookie"), (1, 1, 2))
    assert (miss.hand(), miss.clipboard) == (cards("goal"), (1, 1, 0))


def test_gambit_trades_a_play_for_one_costing_two_more_onto_the_deck():
    table = run("gambit", "bullseye", supply="ace takedown").pick("bullseye")
    assert table.offered() == cards("ace bullseye gambit")
    table.pick("ace")
    assert (table.side().deck[:2], table.hand()) == (cards("ace hat-trick"), cards("deuce"))
    assert table.clipboard == (1, 1, 0)


def test_gambit_gains_nothing_for_nothing():
    table = run("gambit", "bullseye").pick()
    assert (table.asked, table.side().deck[0]) == (TURN, "hat-trick")


def test_slip_the_punch_gives_two_points():
    assert run("slip-the-punch").clipboard == (0, 1, 2)


def test_slip_the_punch_shields_and_may_toss_when_shown():
    table = run("rolling-maul", others=[{"hand": "slip-the-punch rookie"}])
    table.pick("slip-the-punch").pick("rookie").pick()
    assert (table.board.tossed, table.side(1).discard, table.asked) == (("rookie",), (), TURN)


def test_drop_shot_discards_the_one_of_two_that_its_you_pick():
    table = run("drop-shot", others=[{"deck": "rookie on-fire goal"}])
    assert table.asked == (0, "discard")
    side = table.pick("on-fire").side(1)
    assert (side.deck, side.discard) == (cards("rookie goal"), cards("on-fire"))
    assert (table.hand(), table.clipboard) == (cards("deuce"), (1, 1, 0))


def test_feint_gives_plays_or_points_or_cuts_hands_to_three():
    def feint(way):
        return run("feint", others=[{"hand": "goal*3 rookie*2"}]).choose(way)

    assert [feint(way).clipboard for way in (1, 2, 3)] == [(2, 2, 0), (0, 2, 2), (0, 2, 0)]
    cut = feint(3)
    assert (cut.choice.min, cut.pick("rookie*2").hand(1)) == (2, cards("goal*3"))


def test_steady_aim_digs_for_the_next_play():
    table = run("steady-aim", deck="goal rookie ace feint")
    assert (table.hand(), table.side().deck) == (cards("ace"), cards("feint"))
    assert (sorted(table.side().discard), table.clipboard) == (["goal", "rookie"], (2, 1, 1))


def test_ace_pays_only_with_no_play_in_hand_after_drawing():
    table = run("ace")
    assert (table.hand(), table.clipboard) == (cards("deuce hat-trick"), (0, 1, 2))
    assert run("ace", deck="goal feint").clipboard == (0, 1, 0)


def test_century_break_keeps_the_point_cards_among_five():
    table = run("century-break")
    assert (table.hand(), table.side().deck) == (cards("deuce hat-trick on-fire"), ("olympian",))
    assert sorted(table.side().discard) == ["all-star", "rookie"]


def test_staredown_takes_a_point_card_from_hands_with_three():
    table = run("staredown", others=[{"hand": "goal*2 rookie*3"}, {"hand": "goal deuce*2 rookie"}])
    assert (table.asked, table.offered()) == ((2, "discard"), cards("deuce*2 goal"))
    table.pick("goal")
    assert (table.side(1).discard, table.side(2).discard) == ((), ("goal",))
    assert table.clipboard == (0, 2, 2)


def test_match_point_gains_a_trophy_up_to_an_all_star():
    table = run("match-point")
    assert table.offered() == cards("all-star rookie")
    assert (table.pick("all-star").side().discard, table.clipboard) == (("all-star",), (0, 1, 2))


def test_takedown_tosses_a_revealed_play_and_only_then_makes_amends():
    table = run("takedown", others=[{"deck": "goal deuce ace"}, {"deck": "ace feint goal"}])
    assert table.asked == (0, "toss")
    table.pick("ace")
    assert (table.asked, table.offered()) == ((2, "gain"), cards("deuce feint goal rookie"))
    table.pick("deuce")
    assert (table.side(1).deck, table.side(1).discard) == (cards("goal deuce ace"), ())
    assert (table.side(2).deck, table.side(2).discard) == (cards("feint goal"), cards("deuce"))
    assert (table.board.tossed, table.clipboard) == (cards("ace"), (0, 1, 4))
