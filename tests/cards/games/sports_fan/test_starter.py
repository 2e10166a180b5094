"""A mistake in a file of the starter set is reported with the file's name."""

import shutil

import pytest

from cards.games.sports_fan import starter


@pytest.mark.parametrize(
    ("name", "right", "wrong", "said"),
    [
        ("basics.toml", "worth = 5", "wroth = 5", "unknown field `wroth`"),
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
