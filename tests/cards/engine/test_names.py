"""The JSON of the commands and events that all games share, which logs and clients rely on."""

import msgspec
import pytest

from cards.engine import commands, events
from cards.engine.decks import Deck
from cards.engine.results import Result, Standing
from tests.cards.engine.toy import CARDS, Options

PROMPT = {"seat": 1, "prompt": "1-2"}
SETUP = {
    "seats": 2,
    "options": {"rounds": 3},
    "cards": [{"kind": "number", "key": "one", "name": "One", "rank": 1}],
    "decks": [{"cards": ["one"], "roles": {}}],
}
RESULT = {"reason": "completed", "standings": [{"seat": 0, "place": 1, "score": 7, "detail": {}}]}


@pytest.mark.parametrize(
    ("value", "name", "fields"),
    [
        (commands.Answer(1, "1-2", {"a": ("b",)}), "answer", PROMPT | {"picks": {"a": ["b"]}}),
        (commands.Expire(("1-2",)), "expire", {"prompts": ["1-2"]}),
        (commands.Resign(1), "resign", {"seat": 1}),
        (
            events.Started(1, events.Setup(2, Options(), (CARDS["one"],), (Deck(("one",)),))),
            "started",
            {"rules": 1, "setup": SETUP},
        ),
        (events.StartedShown(1, 2), "started", {"rules": 1, "seats": 2}),
        (events.Asked(1, "1-2", "bid"), "asked", PROMPT | {"kind": "bid"}),
        (events.Answered(1, "1-2"), "answered", PROMPT),
        (events.Expired(1, "1-2"), "expired", PROMPT),
        (events.Withdrawn(1, "1-2"), "withdrawn", PROMPT),
        (events.Left((1,), "resigned"), "left", {"seats": [1], "reason": "resigned"}),
        (
            events.Finished(Result("completed", (Standing(0, 1, 7, {}),))),
            "finished",
            {"result": RESULT},
        ),
    ],
)
def test_a_command_or_an_event_keeps_its_names(value, name, fields):
    assert msgspec.json.decode(msgspec.json.encode(value)) == {"type": name, **fields}
