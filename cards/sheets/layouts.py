"""The columns of each kind's sheet, worked out from the game's own types."""

from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, get_args

import msgspec
from msgspec import inspect as types

from cards.engine.cards import CardName, Key
from cards.engine.game import AnyGame
from cards.sheets import card_numbers, phrases, values
from cards.sheets.faults import BadCell
from cards.sheets.grids import Cell, is_blank

KIND = "kind"
PLAYBOOK = "playbook"
_ABOUT_THE_ROW = frozenset({"key", "retired", "status", "starter", "picture"})


class PlaybookRow(msgspec.Struct, frozen=True, tag_field=KIND, tag=PLAYBOOK):
    key: Key
    name: CardName
    description: Annotated[str, msgspec.Meta(max_length=300)] = ""
    free: bool = False


@dataclass(frozen=True, eq=False)
class Column:
    """With a `letter`, the column holds a printed number, and stands for the card's key."""

    field: types.Field
    letter: str = ""

    @property
    def heading(self) -> str:
        return "number" if self.letter else self.field.encode_name

    @property
    def holds_phrases(self) -> bool:
        return bool(phrases.item_shapes(self.field.type))

    def read(self, cell: Cell) -> Any:
        shape = values.bare(self.field.type)
        if self.letter:
            return card_numbers.read_key(cell, self.letter)
        if is_blank(cell) and not self.field.required:
            return msgspec.to_builtins(self.field.default)
        if is_blank(cell) and not (isinstance(shape, types.StrType) and not shape.pattern):
            raise BadCell("The cell is empty, and needs a value.")
        if not self.holds_phrases:
            return values.read_value(values.as_text(cell), shape, self.heading)
        items = phrases.read_phrases(values.as_text(cell), shape)
        if isinstance(shape, types.VarTupleType) and len(items) > (shape.max_length or len(items)):
            raise BadCell(f"This lists {len(items)}, and may list {shape.max_length}.")
        return items

    def write(self, card: Any) -> str | float:
        value = getattr(card, self.field.name)
        if self.letter:
            return card_numbers.write_key(value, self.letter)
        return phrases.write_phrases(value) if self.holds_phrases else values.write_value(value)


@dataclass(frozen=True, eq=False)
class Layout:
    """`derived` columns are worked out or kept by the service, so a sheet's own are passed over."""

    kind: str
    shape: type[msgspec.Struct]
    columns: tuple[Column, ...]
    derived: frozenset[str]
    example: dict[str, Any]

    @property
    def key(self) -> Column:
        return next(column for column in self.columns if column.field.name == "key")


@cache
def layouts(game: AnyGame) -> dict[str, Layout]:
    shapes = [*_members(game.types.card), *([PlaybookRow] if game.playbooks else [])]
    faces = {face.__struct_config__.tag: face for face in _members(game.types.face)}
    examples = {card.kind: msgspec.to_builtins(card) for card in game.starter_cards()}
    found = {}
    for shape in shapes:
        kind, letter = str(shape.__struct_config__.tag), getattr(shape, "letter", "")
        info = types.type_info(shape)
        assert isinstance(info, types.StructType)
        columns = tuple(Column(f, letter if f.name == "key" else "") for f in info.fields)
        shown = _ABOUT_THE_ROW.union(faces.get(kind, shape).__struct_encode_fields__)
        derived = shown - {column.heading for column in columns}
        found[kind] = Layout(kind, shape, columns, derived, examples.get(kind, {}))
    return found


def _members(union: Any) -> tuple[Any, ...]:
    return get_args(union) or (union,)
