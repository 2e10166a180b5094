"""A form field for a list of structs, such as effects: a row each, indented under its holder."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from django import forms
from msgspec import inspect as mi

from cards.admin import fields, wording

MOST_ROWS = 60
BLANK = "__row__"
"""Stands for the row's number in the blank rows that the page's script copies."""


class RowForm(forms.Form):
    """The fields of one verb. `holds` names the one that takes the rows indented below it."""

    def __init__(self, struct: mi.StructType, **given: Any) -> None:
        super().__init__(label_suffix="", use_required_attribute=False, **given)
        self.struct, self.holds = struct, None
        self.verb, self.about = str(struct.tag or ""), wording.about(struct.cls)
        self.more = wording.about_bases(struct.cls)
        for field in struct.fields:
            name = field.encode_name
            if fields.row_types(field):
                self.holds = name
            else:
                self.fields[name] = made = fields.form_field(field)
                made.widget.attrs["title"] = made.help_text

    def row_data(self) -> dict[str, Any]:
        tag = {self.struct.tag_field: self.struct.tag} if self.struct.tag_field else {}
        return tag | self.cleaned_data

    def clean(self) -> None:
        # A row that holds others is checked with the whole card.
        if self.errors or self.holds:
            return
        try:
            msgspec.convert(self.row_data(), self.struct.cls)
        except msgspec.ValidationError as error:
            self.add_error(fields.blame(str(error), self.fields), fields.explain(error))


@dataclass(frozen=True)
class Row:
    depth: int
    form: RowForm


class Rows(forms.Widget):
    template_name = "admin/cards/rows.html"

    def __init__(self, structs: Sequence[mi.StructType]) -> None:
        super().__init__()
        self.structs = {str(struct.tag or ""): struct for struct in structs}

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[Row]:
        """`name` is sent once for each row, in the page's order, with that row's prefix."""
        rows: list[Row] = []
        for prefix in data.getlist(name)[: MOST_ROWS + 1]:
            struct = self.structs.get(data.get(f"{prefix}-verb", ""))
            form = RowForm(struct or next(iter(self.structs.values())), data=data, prefix=prefix)
            if struct is None:
                form.add_error(None, "Choose what this row does.")
            sent = data.get(f"{prefix}-depth", "0")
            deepest = rows[-1].depth + bool(rows[-1].form.holds) if rows else 0
            depth = next((n for n in range(deepest + 1) if sent == str(n)), None)
            if depth is None:
                form.add_error(None, "This row was indented under one that cannot hold it.")
            rows.append(Row(deepest if depth is None else depth, form))
        return rows

    def _unfold(self, data: Sequence[Mapping[str, Any]], depth: int) -> Iterator[Row]:
        tag_field = next(iter(self.structs.values())).tag_field
        for item in data:
            form = RowForm(self.structs[item[tag_field] if tag_field else ""], initial=item)
            yield Row(depth, form)
            yield from self._unfold(item.get(form.holds or "", ()), depth + 1)

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        rows = list(value or ())
        if rows and not isinstance(rows[0], Row):
            rows = list(self._unfold(rows, 0))
            for number, row in enumerate(rows):
                row.form.prefix = f"{name}-{number}"
        blanks = [Row(0, RowForm(s, prefix=f"{name}-{BLANK}")) for s in self.structs.values()]
        return {
            "name": name,
            "rows": rows,
            "blanks": blanks,
            "verbs": [(verb, wording.label(verb)) for verb in self.structs if verb],
            "nests": any(row.form.holds for row in blanks),
            "noun": wording.label(name).lower().removesuffix("s"),
        }


class RowsField(forms.Field):
    def __init__(self, field: mi.Field) -> None:
        label = wording.label(field.encode_name)
        super().__init__(required=False, widget=Rows(fields.row_types(field)), label=label)
        kind: Any = fields.bare(field.type)
        self._fewest, self._most = kind.min_length or 0, kind.max_length or MOST_ROWS

    def clean(self, value: list[Row]) -> list[dict[str, Any]]:
        if not all(row.form.is_valid() for row in value):
            raise forms.ValidationError("Correct the rows that are marked.")
        lists: list[list[dict[str, Any]]] = [[]]
        for row in value:
            del lists[row.depth + 1 :]
            lists[-1].append(item := row.form.row_data())
            if row.form.holds:
                lists.append(item.setdefault(row.form.holds, []))
        if len(value) > MOST_ROWS or not self._fewest <= len(lists[0]) <= self._most:
            raise forms.ValidationError(f"Give {self._fewest} to {self._most} rows.")
        return lists[0]
