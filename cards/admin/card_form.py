"""The form for one kind of card, made from its type."""

import re
from typing import Any

import msgspec
from django import forms
from django.core import signing
from msgspec import inspect as mi

from cards.admin import fields, pictures, wording
from cards.admin.rows import RowsField
from cards.batches import BatchRefused, Save
from cards.catalogue import card_in, versions
from cards.engine.game import AnyGame
from cards.models import Card, Playbook

PLAYBOOK = "playbook"
_SALT = "card picture"


class CardForm(forms.Form):
    """`card` is set once the card's own fields are sound."""

    def __init__(self, game: AnyGame, struct: mi.StructType, row: Card | None, *sent: Any) -> None:
        super().__init__(*sent)
        self.label_suffix = ""
        self.game, self.struct, self.row = game, struct, row
        self.card: Any = None
        for field in struct.fields:
            name = field.encode_name
            self.fields[name] = (
                RowsField(field)
                if fields.row_types(field)
                else fields.form_field(field, wording.about_field(struct.cls, name))
            )
        if game.playbooks and PLAYBOOK in self.fields:
            books = Playbook.objects.filter(game=game.id).order_by("name")
            self.fields[PLAYBOOK] = forms.ChoiceField(
                choices=[("", "Choose a playbook"), *books.values_list("key", "name")]
            )
        self._add_extras()
        if row:
            self.initial = row.data | {"starter": row.starter}
            self.fields["key"].disabled = True
        else:
            self._suggest_key()

    def _add_extras(self) -> None:
        self.fields["picture"] = forms.FileField(
            required=False,
            widget=forms.FileInput({"accept": "image/jpeg,image/png,image/webp"}),
            help_text=f"JPEG, PNG or WebP, up to {pictures.MOST_MEGABYTES} MB.",
        )
        self.fields["kept_picture"] = forms.CharField(required=False, widget=forms.HiddenInput)
        if self.row and self.row.picture:
            self.fields["remove_picture"] = forms.BooleanField(required=False)
        if self.game.decks:
            self.fields["starter"] = forms.BooleanField(
                label="In the starter collection", required=False, help_text="Everyone owns it."
            )

    def _suggest_key(self) -> None:
        rows = Card.objects.filter(game=self.game.id, kind=str(self.struct.tag))
        keys = [*rows.values_list("key", flat=True)]
        keys = keys or [c.key for c in self.game.starter_cards() if c.kind == self.struct.tag][:1]
        example = f", such as {keys[0]}" if keys else ""
        self.fields["key"].help_text = f"Names the card for good{example}. No two cards share one."
        numbered = [re.fullmatch(r"([A-Z]+)([0-9]+)(-[0-9]+)?", key) for key in keys]
        if rows and all(numbered):
            number, letter = max((int(found[2]), found[1]) for found in numbered if found)
            self.initial["key"] = f"{letter}{number + 1}"

    def clean_key(self) -> str:
        key: str = self.cleaned_data["key"]
        if self.row is None and (taken := versions(self.game, key)):
            raise forms.ValidationError(
                f"This key belongs to {taken[-1]}. Edit that card to make its next version."
            )
        return key

    def clean_picture(self) -> bytes | None:
        upload = self.cleaned_data["picture"]
        return pictures.shrunk(upload) if upload else None

    def clean_kept_picture(self) -> str:
        try:
            return signing.Signer(salt=_SALT).unsign(self.cleaned_data["kept_picture"])
        except signing.BadSignature:
            return ""

    def clean(self) -> None:
        names = [field.encode_name for field in self.struct.fields]
        if any(name in self.errors for name in names):
            return
        data = {name: self.cleaned_data[name] for name in names}
        try:
            self.card = msgspec.convert(data, self.struct.cls)
        except msgspec.ValidationError as error:
            self.add_error(self._blame(str(error), names), fields.explain(error))
            return
        # Boxes come back in the page's order, which is no reason for a new version.
        if self.row and _unordered(self.card) == _unordered(stored := card_in(self.row)):
            self.card = stored

    def _blame(self, message: str, names: list[str]) -> str | None:
        lists = [name for name in names if isinstance(self.fields[name], RowsField)]
        return fields.blame(message, names) or next(iter(lists), None)

    def keep_picture(self) -> None:
        """Store the upload, so that it outlives a refusal: a browser would not send it again."""
        if picture := self.cleaned_data.get("picture"):
            self.cleaned_data["kept_picture"] = name = pictures.store(picture)
            sent: Any = self.data
            self.data = sent = sent.copy()
            sent["kept_picture"] = signing.Signer(salt=_SALT).sign(name)

    def picture_name(self) -> str | None:
        """As `Save.picture` takes it."""
        removed = "" if self.cleaned_data.get("remove_picture") else None
        return self.cleaned_data.get("kept_picture") or removed

    def picture_shown(self) -> bytes | None:
        name = self.picture_name() if self.is_bound else None
        if name is None and self.row:
            name = self.row.picture.name
        return (self.is_bound and self.cleaned_data.get("picture")) or pictures.read(name or "")

    def to_save(self, *, publish: bool) -> Save:
        moved = "starter" in self.fields and self["starter"].initial != self.cleaned_data["starter"]
        starter = self.cleaned_data["starter"] if moved else None
        return Save(self.card, publish, starter, self.picture_name())

    def refuse(self, refusal: BatchRefused) -> None:
        for fault in refusal.faults:
            field = fault.field if fault.field in self.fields else None
            self.add_error(field, wording.plain(fault.detail))


def _unordered(card: Any) -> Any:
    def walk(data: Any) -> Any:
        if isinstance(data, dict):
            return {name: walk(held) for name, held in data.items()}
        if isinstance(data, tuple | list):
            ticked = all(isinstance(item, str) for item in data)
            return sorted(data) if ticked else [walk(item) for item in data]
        return data

    return walk(msgspec.to_builtins(card))
