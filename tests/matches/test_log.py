import pytest
from django.db import IntegrityError, transaction

from matches import events, log, recent
from matches.models import Entry, Match
from tests.client import id_of, play_defaults


@pytest.mark.parametrize(
    "change", [lambda rows: rows.update(events=[]), lambda rows: rows.delete()]
)
def test_the_database_refuses_to_change_the_log(match, change):
    with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
        change(Entry.objects.all())


def test_of_two_appends_at_one_place_the_second_writes_nothing(home):
    loaded = log.load(id_of(home.create()))
    log.append(loaded, [events.Joined(1)])
    with pytest.raises(log.Overtaken):
        log.append(loaded, [events.Cancelled("creator")])
    assert (Entry.objects.count(), Match.objects.get().status) == (3, "ready")


def test_a_cold_replay_gives_the_state_that_was_remembered(match, home, away):
    play_defaults(match, [home, away], lambda now: now["seq"] == 20)
    remembered = recent.recall(id_of(match))
    recent.forget_all()
    assert log.load(id_of(match)).state == remembered


def test_a_stale_memory_catches_up(match, home, away):
    old = recent.recall(id_of(match))
    play_defaults(match, [home, away], lambda now: now["seq"] == 10)
    recent.remember(id_of(match), old)
    assert home.get(match)["seq"] == 10


def test_a_memory_of_entries_that_the_log_has_lost_is_dropped(home, away):
    match = home.create()
    with transaction.atomic():
        assert home.post(f"{match}/cancel")["seq"] == 3
        transaction.set_rollback(True)
    lost = recent.recall(id_of(match))
    assert (lost.status, home.get(match)["status"]) == ("cancelled", "ready")

    assert away.post(f"{match}/join")["seq"] == 3
    recent.remember(id_of(match), lost)
    assert home.get(match)["status"] == "ready"


def test_the_matchs_row_follows_its_log(match, home, away):
    now, row = home.get(match), Match.objects.get()
    assert (row.status, row.seq, row.waiting_on) == ("playing", 4, now["waiting_on"])
    end, row = play_defaults(match, [home, away]), Match.objects.get()
    assert (row.status, row.waiting_on, row.result) == ("finished", [], end["result"])
