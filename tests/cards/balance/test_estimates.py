"""The statistics, against figures worked out by hand and against data of known cause."""

from random import Random

import pytest

from cards.balance.estimates import Estimate, Fit, Verdict, share, verdict


def test_a_share_has_wilsons_interval():
    # With none of 10, the top is 1.96² / (10 + 1.96²).
    assert share(0, 10) == pytest.approx((0, 0, 0.2775), abs=1e-4)
    assert share(50, 100) == pytest.approx((0.5, 0.4038, 0.5962), abs=1e-4)
    assert share(0, 0) is None


def test_an_effect_alone_is_the_mean_outcome_and_more_claims_widen_its_interval():
    # The variance is (100 * 0.25² + 0.25) / 100, so the standard error is 0.0255.
    fit = Fit([{"a": 1}] * 100, [0.5, 0] * 50)
    assert fit.estimate({"a": 1}, 1) == pytest.approx((0.25, 0.2000, 0.3000), abs=1e-4)
    assert fit.estimate({"a": 1}, 5) == pytest.approx((0.25, 0.1843, 0.3157), abs=1e-4)


def test_a_card_gets_no_credit_for_the_one_that_it_often_comes_with():
    fit = Fit([{"a": 1, "b": 1}] * 40 + [{"a": -1}] * 10, [0.3] * 40 + [-0.3] * 10)
    assert fit.estimate({"a": 1}, 1).value == pytest.approx(0.3)
    assert fit.estimate({"b": 1}, 1).value == pytest.approx(0)


def test_what_the_trials_cannot_tell_has_no_estimate():
    opposed = Fit([{"a": 1, "b": -1}] * 40, [0.25] * 40)
    assert opposed.estimate({"a": 1, "b": -1}, 1).value == pytest.approx(0.25)
    assert opposed.estimate({"a": 1}, 1) is None
    assert opposed.estimate({"c": 1}, 1) is None
    assert Fit([{"a": 1}] * 30, [0.5] * 30).estimate({"a": 1}, 1) is None
    assert Fit([], []).estimate({"a": 1}, 1) is None


def test_among_twenty_equal_cards_few_reports_show_any_difference():
    rng, names, misled = Random(1), "abcdefghijklmnopqrst", 0
    rows = [{name: 1} for name in names] * 10
    for _ in range(200):
        fit = Fit(rows, [rng.choice((-0.5, 0, 0, 0.5)) for _ in rows])
        edges = [fit.estimate(dict.fromkeys(names, -1 / 19) | {name: 1}, 20) for name in names]
        misled += any(edge.low > 0 or edge.high < 0 for edge in edges)
    # One in 20 is promised. With no allowance for the number of cards it would be 13 in 20.
    assert misled <= 18


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [
        (0.11, 0.5, Verdict.STRONG),
        (-0.5, -0.11, Verdict.WEAK),
        (-0.19, 0.19, Verdict.NEITHER),
        (0.09, 0.15, Verdict.NEITHER),
        (0.09, 0.5, Verdict.UNSURE),
        (-0.21, 0, Verdict.UNSURE),
    ],
)
def test_a_verdict_needs_the_whole_interval(low, high, expected):
    assert verdict(Estimate((low + high) / 2, low, high), 0.1) is expected
