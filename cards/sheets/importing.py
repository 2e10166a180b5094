"""Turns a sheet into one batch for the catalogue, and tells what that batch changes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import msgspec
from django.db import transaction

from cards import publishing
from cards.batches import Batch, BatchRefused, Outcome, Report, Result, Save
from cards.engine.cards import split_key
from cards.engine.game import AnyGame
from cards.engine.playbooks import Playbook as PlaybookData
from cards.models import Card, Playbook
from cards.sheets.faults import BadSheet, Fault
from cards.sheets.layouts import PLAYBOOK, Layout
from cards.sheets.reading import Entry
from players.models import Player


class Choices(NamedTuple):
    publish: bool = True
    starter: bool = False
    retire_others: bool = False


class Line(NamedTuple):
    """What becomes of one card. `fields` has each changed column, as it was and as it will be."""

    row: int | None
    key: str
    name: str
    result: str
    fields: Sequence[tuple[str, object, object]] = ()
    also: Sequence[str] = ()


class Summary(NamedTuple):
    lines: list[Line]
    missing: Sequence[str] = ()


@transaction.atomic
def import_sheet(
    game: AnyGame,
    layout: Layout,
    entries: Sequence[Entry],
    choices: Choices,
    by: Player | None,
    *,
    dry_run: bool = False,
) -> Summary:
    """Carries out all of it, or raises `BadSheet` and changes nothing."""
    # An empty dry run takes the catalogue's lock, so that what is read below stays true.
    publishing.apply(game, Batch(), by, dry_run=True)
    if layout.kind == PLAYBOOK:
        lines = list(_playbook_lines(game, layout, entries))
        books = [PlaybookData(**msgspec.structs.asdict(entry.card)) for entry in entries]
        report = _apply(game, layout, {}, Batch(playbooks=books), by, dry_run)
        return Summary(lines, report.missing)

    rows = {row.key: row for row in Card.objects.filter(game=game.id, kind=layout.kind)}
    saves, kept = [], set()
    for card, holder in _with_holders([entry.card for entry in entries], rows):
        retired = holder is not None and holder.status == Card.Status.RETIRED
        saves.append(Save(card, choices.publish, (choices.starter and not retired) or None))
        kept.add(holder and holder.key)
    published = [key for key, row in rows.items() if row.status == Card.Status.PUBLISHED]
    retire = sorted(set(published) - kept, key=split_key) if choices.retire_others else []
    places = {save.card.key: entry for save, entry in zip(saves, entries, strict=True)}
    report = _apply(game, layout, places, Batch(saves=saves, retire=retire), by, dry_run)
    lines = [
        _line(layout, entry, save, outcome, rows.get(outcome.key))
        for entry, save, outcome in zip(entries, saves, report.outcomes, strict=True)
    ]
    lines += [Line(None, key, rows[key].name, "retired") for key in retire]
    return Summary(lines, report.missing)


def _with_holders(cards: Sequence[Any], rows: dict[str, Card]) -> Iterator[tuple[Any, Card | None]]:
    """Each card, and the version that already holds its data, if one does."""
    families, named = defaultdict(list), defaultdict(set)
    for key in sorted(rows, key=split_key):
        families[split_key(key)[0]].append(rows[key])
    for card in cards:
        named[split_key(card.key)[0]].add(card.key)
    for card in cards:
        first, data = split_key(card.key)[0], msgspec.json.decode(msgspec.json.encode(card))
        same = [row for row in families[first] if row.data == data | {"key": row.key}]
        own = rows.get(card.key)
        if own is None or own in same or own.status == Card.Status.DRAFT or not same:
            yield card, own if own in same else None
        elif same[-1] is families[first][-1]:
            yield card, same[-1]
        elif families[first][-1].key in named[first] and same[-1].key not in named[first]:
            # The sheet has the newest version too, so this row is not a way back to older data.
            yield msgspec.structs.replace(card, key=same[-1].key), same[-1]
        else:
            yield card, None


def _apply(
    game: AnyGame,
    layout: Layout,
    places: dict[str, Entry],
    batch: Batch,
    by: Player | None,
    dry_run: bool,
) -> Report:
    try:
        return publishing.apply(game, batch, by, dry_run=dry_run)
    except BatchRefused as refusal:
        headings = {column.field.name: column.heading for column in layout.columns}
        faults = [
            Fault(fault.detail, entry.row, headings.get(fault.field or "", ""), entry.worksheet)
            if (entry := places.get(fault.key or ""))
            else Fault(fault.detail)
            for fault in refusal.faults
        ]
        raise BadSheet(*sorted(faults, key=lambda fault: fault.row or 0)) from refusal


def _line(layout: Layout, entry: Entry, save: Save, outcome: Outcome, old: Card | None) -> Line:
    also = []
    if old and old.status == Card.Status.RETIRED:
        also.append("stays retired")
    elif old is None or old.status == Card.Status.DRAFT:
        also.append("published" if save.publish else "a draft")
    if save.starter and not (old and old.starter):
        also.append("in the starter collection")
    result = str(outcome.result)
    if outcome.result is Result.UNCHANGED and {"published", "in the starter collection"} & {*also}:
        result = "status changed"
    fields = _differences(layout, outcome.before, entry.card) if outcome.before else []
    return Line(entry.row, outcome.key, entry.card.name, result, fields, also)


def _playbook_lines(game: AnyGame, layout: Layout, entries: Sequence[Entry]) -> Iterator[Line]:
    books = {book.key: book for book in Playbook.objects.filter(game=game.id)}
    for book, row, _ in entries:
        fields = _differences(layout, books[book.key], book) if book.key in books else []
        result = "changed" if fields else "unchanged" if book.key in books else "new"
        yield Line(row, book.key, book.name, result, fields)


def _differences(layout: Layout, old: Any, new: Any) -> list[tuple[str, object, object]]:
    pairs = ((c.heading, c.write(old), c.write(new)) for c in layout.columns if c is not layout.key)
    return [(heading, before, after) for heading, before, after in pairs if before != after]
