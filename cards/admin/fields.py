"""Makes a form field for each plain field of a msgspec type."""

import re
from collections.abc import Collection
from typing import Any, cast

import msgspec
from django import forms
from django.core.exceptions import ImproperlyConfigured
from msgspec import inspect as mi

from cards.admin import wording

LONG_TEXT = 100


def bare(kind: mi.Type) -> mi.Type:
    return kind.type if isinstance(kind, mi.Metadata) else kind


def members(kind: mi.Type) -> list[mi.Type]:
    kind = bare(kind)
    return [bare(member) for member in kind.types] if isinstance(kind, mi.UnionType) else [kind]


def structs(kind: mi.Type) -> list[mi.StructType]:
    return [member for member in members(kind) if isinstance(member, mi.StructType)]


def row_types(field: mi.Field) -> list[mi.StructType]:
    """The types of the field's rows, if it is a list of structs."""
    kind = bare(field.type)
    return structs(kind.item_type) if isinstance(kind, mi.CollectionType) else []


def choices(kind: mi.LiteralType) -> list[tuple[Any, str]]:
    return [(option, wording.label(str(option))) for option in kind.values]


def form_field(field: mi.Field, note: str = "") -> forms.Field:
    given = [member for member in members(field.type) if not isinstance(member, mi.NoneType)]
    made = _for_type(given[0], optional=len(given) < len(members(field.type)))
    meta = (field.type.extra_json_schema if isinstance(field.type, mi.Metadata) else None) or {}
    made.label = meta.get("title") or wording.label(field.encode_name)
    made.help_text = " ".join(filter(None, [note, str(made.help_text), meta.get("description")]))
    if field.default is not msgspec.NODEFAULT:
        made.initial = field.default
    elif isinstance(made, forms.TypedChoiceField) and made.required:
        made.choices = [("", "Choose…"), *cast(Any, made.choices)]
    return made


def blame(message: str, names: Collection[str]) -> str | None:
    """The field that a type's own refusal is about: the first that it names."""
    words = re.findall(r"`(?:\$\.)?(\w+)", message) or re.findall(r"\w+", message)
    return next((word for word in words if word in names), None)


def explain(error: msgspec.ValidationError) -> str:
    if "matching regex" in str(error):
        return wording.KEY_RULE
    return wording.plain(str(error))


def _reader(kind: mi.LiteralType) -> Any:
    return {str(option): option for option in kind.values}.__getitem__


class _Text(forms.CharField):
    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


def _for_type(kind: mi.Type, *, optional: bool) -> forms.Field:
    match kind:
        case mi.BoolType() if optional:
            either = [("unknown", "Any"), ("true", "Yes"), ("false", "No")]
            select = forms.NullBooleanSelect()
            select.choices = either
            return forms.NullBooleanField(widget=select)
        case mi.BoolType():
            return forms.BooleanField(required=False)
        case mi.StrType():
            long = (kind.max_length or 0) > LONG_TEXT
            return _Text(
                required=bool(kind.min_length or kind.pattern) and not optional,
                max_length=kind.max_length,
                widget=forms.Textarea({"rows": 4, "dir": "auto"})
                if long
                else forms.TextInput({"dir": "auto"}),
            )
        case mi.IntType() | mi.FloatType():
            return _number(kind, optional=optional)
        case mi.LiteralType():
            return forms.TypedChoiceField(
                choices=[("", "Any")] * optional + choices(kind),
                coerce=_reader(kind),
                required=not optional,
                empty_value=None,
            )
        case mi.CollectionType(item_type=mi.LiteralType() as item):
            return forms.TypedMultipleChoiceField(
                choices=choices(item),
                coerce=_reader(item),
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )
    raise ImproperlyConfigured(f"The admin has no form field for {kind}.")


def _number(kind: mi.IntType | mi.FloatType, *, optional: bool) -> forms.Field:
    bounded = kind.ge is not None and kind.le is not None
    span = [f"From {kind.ge:g} to {kind.le:g}."] if bounded else []
    steps = [f"In steps of {kind.multiple_of:g}."] if kind.multiple_of else []
    limits: dict[str, Any] = {
        "min_value": kind.ge,
        "max_value": kind.le,
        "step_size": kind.multiple_of,
    }
    number = forms.IntegerField if isinstance(kind, mi.IntType) else forms.FloatField
    return number(required=not optional, help_text=" ".join(span + steps), **limits)
