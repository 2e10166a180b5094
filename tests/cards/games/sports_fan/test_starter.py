"""Reading the files of the starter set."""

import shutil

import pytest

from cards.games.sports_fan import starter


@pytest.mark.parametrize(
    ("name", "right", "wrong", "said"),
    [
        ("basics.toml", "worth = 5", "wroth = 5", "unknown field `wroth`"),
        ("basics.toml", "[[cards]]", "[[card]]", "unknown field `card`"),
        ("long-haul.toml", "[[plays]]", "[[play]]", "unknown field `play`"),
        ("long-haul.toml", "cost = 6", "cost = ", "Invalid value"),
        ("mind-games.toml", '"reveal_until"', '"dig"', "Invalid value 'dig'"),
    ],
)
def test_a_broken_file_is_named(tmp_path, monkeypatch, name, right, wrong, said):
    file = shutil.copytree(starter._FOLDER, tmp_path / "set") / name
    file.write_text(file.read_text().replace(right, wrong))
    monkeypatch.setattr(starter, "_FOLDER", file.parent)
    with pytest.raises(ValueError, match=f"^{name}: .*{said}"):
        starter.starter_cards.__wrapped__()


def test_a_file_may_be_saved_with_a_byte_order_mark(tmp_path, monkeypatch):
    cards = starter.starter_cards()
    for file in starter._FOLDER.iterdir():
        (tmp_path / file.name).write_text(file.read_text("utf-8"), "utf-8-sig")
    monkeypatch.setattr(starter, "_FOLDER", tmp_path)
    assert starter.starter_cards.__wrapped__() == cards
