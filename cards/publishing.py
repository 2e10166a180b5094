"""The catalogue's only writer: it carries out a batch whole, or refuses it with every reason."""

import copy
from collections import Counter, defaultdict
from typing import Any

import msgspec
from django.db import connection, transaction
from django.utils import timezone

from cards import playable
from cards.batches import Batch, BatchRefused, Fault, Outcome, Report, Result, Save
from cards.catalogue import card_in
from cards.engine.cards import newest, split_key
from cards.engine.game import AnyGame
from cards.models import Card, Change, Playbook
from players.models import Player

DRAFT, PUBLISHED, RETIRED = Card.Status.DRAFT, Card.Status.PUBLISHED, Card.Status.RETIRED


@transaction.atomic
def apply(game: AnyGame, batch: Batch, by: Player | None, *, dry_run: bool = False) -> Report:
    """Raises `BatchRefused`. A dry run reports or refuses just the same, and writes nothing.

    Either holds off the game's other writers until the outermost transaction ends.
    """
    revision = _Revision(game)
    report = revision.carry_out(batch)
    if not dry_run:
        Change.objects.bulk_create(revision.changes(by))
        revision.write()
    return report


@transaction.atomic
def load_starter_cards(game: AnyGame) -> int:
    """Publish the starter cards that are new, and say how many. Raises `BatchRefused`.

    A catalogue that anyone has changed is theirs, and is left alone.
    """
    revision = _Revision(game)
    if Change.objects.filter(game=game.id).exists():
        return 0
    books = game.playbooks.starter() if game.playbooks else ()
    collection = set(game.decks.starter_collection() if game.decks else ())
    new = [card for card in game.starter_cards() if card.key not in revision.rows]
    batch = Batch(
        playbooks=[book for book in books if book.key not in revision.books],
        saves=[Save(card, starter=card.key in collection) for card in new],
    )
    revision.carry_out(batch)
    revision.write()
    return len(new)


class _Revision:
    """A game's catalogue, locked and changed in memory."""

    def __init__(self, game: AnyGame) -> None:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [f"catalogue {game.id}"])
        self.game = game
        self._old_rows = {row.key: row for row in Card.objects.filter(game=game.id)}
        self._old_books = {book.key: book for book in Playbook.objects.filter(game=game.id)}
        self.rows = {key: copy.copy(row) for key, row in self._old_rows.items()}
        self.books = dict(self._old_books)
        self._families: dict[str, list[Card]] = defaultdict(list)
        for row in self.rows.values():
            self._families[split_key(row.key)[0]].append(row)
        self._parents: dict[str, Card] = {}
        self._saved_as: dict[str, str] = {}
        self._faults: list[Fault] = []

    def carry_out(self, batch: Batch) -> Report:
        for book in batch.playbooks:
            known = self.books.get(book.key)
            fields = msgspec.structs.asdict(book)
            self.books[book.key] = Playbook(
                pk=known.pk if known else None, game=self.game.id, **fields
            )
        for key, count in Counter(save.card.key for save in batch.saves).items():
            if count > 1:
                self._refuse(key, f"{key} is given {count} times.", "key")
        outcomes = {
            save.card.key: self._save(save)
            for save in sorted(batch.saves, key=lambda save: split_key(save.card.key))
        }
        self._move(batch)
        self._hand_over(batch, outcomes)
        for key in batch.delete_playbooks:
            self.books.pop(key, None)
        self._check_playbooks()
        if self._faults:
            raise BatchRefused(self._faults)
        missing = playable.faults(self.game, self.rows.values(), self.books.values())
        # A game that cannot be played yet has to be filled step by step.
        if missing and not playable.faults(
            self.game, self._old_rows.values(), self._old_books.values()
        ):
            raise BatchRefused([Fault(detail) for detail in missing])
        saved = [outcome for save in batch.saves if (outcome := outcomes[save.card.key])]
        return Report(saved, _differing(self._old_rows, self.rows), missing)

    def _refuse(self, key: str | None, detail: str, field: str | None = None) -> None:
        self._faults.append(Fault(detail, key, field))

    def _save(self, save: Save) -> Outcome | None:
        key = save.card.key
        try:
            outcome = self._place(save.card)
        except (ValueError, msgspec.ValidationError) as error:
            self._refuse(key, str(error), "key")
            return None
        row = self.rows[outcome.key]
        if outcome.result is not Result.UNCHANGED:
            self._saved_as[row.key] = key
        if save.publish and row.status == DRAFT:
            row.status = PUBLISHED
        if save.starter is not None:
            row.starter = save.starter
        if save.picture is not None:
            row.picture = save.picture
        return outcome

    def _place(self, card: Any) -> Outcome:
        """Put the card's data in the row where it belongs."""
        first, version = split_key(card.key)
        family = self._families[first]
        named = self.rows.get(card.key)
        latest = max(family, key=_version, default=None)
        if latest and latest.kind != card.kind:
            raise ValueError(f"{card.key} is taken by a card of another kind: {latest}.")
        if self._saved_as.get(card.key, card.key) != card.key:
            other = self._saved_as[card.key]
            raise ValueError(f"The change to {other} would make {card.key}, which is given too.")
        if named is None or latest is None:
            if twin := next((row for row in family if _version(row) == version), None):
                raise ValueError(f"{card.key} is another way to write {twin.key}.")
            return self._add(
                card, card.key, latest if latest and _version(latest) < version else None
            )
        row = named if named.status == DRAFT or card_in(named) == card else latest
        before = card_in(row)
        if before == self._keyed(card, row.key):
            return Outcome(row.key, Result.UNCHANGED, before)
        if self._saved_as.get(row.key, card.key) != card.key:
            raise ValueError(f"Two versions of {first} are changed. Change only one of them.")
        if row.status != DRAFT:
            return self._add(card, f"{first}-{_version(row) + 1}", row)
        row.name, row.data = card.name, msgspec.to_builtins(self._keyed(card, row.key))
        return Outcome(row.key, Result.DRAFT_CHANGED, before)

    def _keyed(self, card: Any, key: str) -> Any:
        """Reading it back checks it, since a type's limits hold only when it is decoded."""
        data = msgspec.to_builtins(card) | {"key": key}
        if b"\\u0000" in msgspec.json.encode(data).replace(b"\\\\", b""):
            raise ValueError(f"The text of {key} holds a null character.")
        return msgspec.convert(data, self.game.types.card)

    def _add(self, card: Any, key: str, parent: Card | None) -> Outcome:
        data = msgspec.to_builtins(self._keyed(card, key))
        row = Card(game=self.game.id, key=key, kind=card.kind, name=card.name, data=data)
        self.rows[key] = row
        self._families[split_key(key)[0]].append(row)
        if parent is None:
            return Outcome(key, Result.NEW, None)
        row.picture, row.starter = parent.picture.name, parent.starter
        self._parents[key] = copy.copy(parent)
        return Outcome(key, Result.NEXT_VERSION, card_in(parent))

    def _move(self, batch: Batch) -> None:
        named = dict.fromkeys([*batch.publish, *batch.retire, *batch.discard, *batch.starter])
        if unknown := [key for key in named if key not in self.rows]:
            for key in unknown:
                self._refuse(key, f"There is no card {key}.")
            return
        for row in map(self.rows.__getitem__, batch.publish):
            if row.status == RETIRED:
                row.starter = row.starter or self._retired_as_starter(row)
            row.status = PUBLISHED
        for row in map(self.rows.__getitem__, batch.retire):
            if row.status == DRAFT:
                self._refuse(row.key, f"{row} is a draft, so it can be deleted but not retired.")
            row.status, row.starter = RETIRED, False
        for key, starter in batch.starter.items():
            self.rows[key].starter = starter
        for key in set(batch.discard):
            if self.rows.pop(key).status != DRAFT:
                self._refuse(key, f"{key} is no draft, so it can be retired but not deleted.")

    def _retired_as_starter(self, row: Card) -> bool:
        retirings = Change.objects.filter(
            game=row.game, key=row.key, before__status=PUBLISHED, after__status=RETIRED
        )
        last = retirings.order_by("id").last()
        return bool(last and last.before and last.before["starter"])

    def _hand_over(self, batch: Batch, outcomes: dict[str, Outcome | None]) -> None:
        """A version that is published now takes its forerunner's place in the collection."""
        chosen = set(batch.starter) | {
            outcome.key
            for save in batch.saves
            if save.starter is not None and (outcome := outcomes[save.card.key])
        }
        for key, row in self.rows.items():
            old = self._old_rows.get(key)
            if row.status == PUBLISHED and (old is None or old.status == DRAFT):
                earlier = [
                    other
                    for other in self._families[split_key(key)[0]]
                    if _version(other) < _version(row) and other.status != DRAFT
                ]
                if earlier and (last := max(earlier, key=_version)).key not in chosen:
                    last.starter = False

    def _check_playbooks(self) -> None:
        if self.game.playbooks is None:
            return
        rows = self.rows.values()
        live = newest(card_in(row) for row in rows if row.status == PUBLISHED)
        stranded = defaultdict(list)
        for card in (*live, *(card_in(row) for row in rows if row.status == DRAFT)):
            book = self.game.playbooks.of_card(card)
            if book is None or book in self.books:
                continue
            if book in self._old_books:
                stranded[self._old_books[book].name].append(card.name)
            else:
                detail = f"{card.name} is in the playbook '{book}', and there is no such playbook."
                self._refuse(self._saved_as.get(card.key, card.key), detail, "playbook")
        for name, cards in stranded.items():
            self._refuse(None, f"{name} still holds {', '.join(cards)}. Move or retire them first.")

    def changes(self, by: Player | None) -> list[Change]:
        cards = [
            (split_key(key)[0], key, self._old_rows.get(key, self._parents.get(key)), self.rows)
            for key in _differing(self._old_rows, self.rows)
        ]
        books = [
            ("", key, self._old_books.get(key), self.books)
            for key in _differing(self._old_books, self.books)
        ]
        every: list[Any] = [*books, *cards]
        return [
            Change(
                game=self.game.id,
                family=family,
                key=key,
                before=_fields(old),
                after=_fields(now.get(key)),
                by=by,
            )
            for family, key, old, now in every
        ]

    def write(self) -> None:
        now = timezone.now()
        for key in _differing(self._old_books, self.books):
            if key in self.books:
                self.books[key].save()
            else:
                self._old_books[key].delete()
        for key in _differing(self._old_rows, self.rows):
            old, row = self._old_rows.get(key), self.rows.get(key)
            if old and row is None:
                old.delete()
            elif old and row:
                if old.starter and not row.starter and old.status != DRAFT:
                    row.starter_until = now
                row.save()
        Card.objects.bulk_create(row for row in self.rows.values() if row.pk is None)


def _version(row: Card) -> int:
    return split_key(row.key)[1]


def _fields(row: Card | Playbook | None) -> dict[str, Any] | None:
    if isinstance(row, Card):
        return {
            "card": msgspec.json.decode(msgspec.json.encode(row.data)),
            "status": str(row.status),
            "starter": row.starter,
            "picture": row.picture.name or "",
        }
    if row is None:
        return None
    return {"name": row.name, "description": row.description, "free": row.free}


def _differing(old: dict[str, Any], new: dict[str, Any]) -> list[str]:
    keys = sorted(old.keys() | new.keys(), key=split_key)
    return [key for key in keys if _fields(old.get(key)) != _fields(new.get(key))]
