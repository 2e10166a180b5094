"""Writes cards as a CSV or XLSX sheet that reads back as the same cards."""

import csv
from collections.abc import Iterable, Iterator, Mapping
from io import BytesIO, StringIO
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Font

from cards.sheets.layouts import KIND, STATUS, Layout

Statuses = Mapping[str, str] | None
"""Each card's status by its key, for a column of their own."""


def write_csv(layout: Layout, cards: Iterable[Any], statuses: Statuses = None) -> bytes:
    text = StringIO()
    csv.writer(text).writerows(_rows(layout, cards, statuses))
    # Without the byte order mark, Excel would read it in the computer's own code page.
    return text.getvalue().encode("utf-8-sig")


def write_xlsx(layout: Layout, cards: Iterable[Any], statuses: Statuses = None) -> bytes:
    book = Workbook()
    worksheet = book.worksheets[0]
    worksheet.title, worksheet.freeze_panes = layout.kind, "A2"
    for row in _rows(layout, cards, statuses):
        worksheet.append(row)
    for cells in worksheet.columns:
        cells[0].font = Font(bold=True)
        column = worksheet.column_dimensions[cells[0].column_letter]
        column.width = min(80, 3 + max(len(str(cell.value)) for cell in cells))
        if cells[0].value == layout.key.heading:
            # As Text, the column keeps a 12-1 that is typed into it later.
            for formatted in (column, *cells):
                formatted.number_format = "@"
    file = BytesIO()
    book.save(file)
    return file.getvalue()


def _rows(layout: Layout, cards: Iterable[Any], statuses: Statuses) -> Iterator[list[str | float]]:
    yield [*(column.heading for column in layout.columns), KIND, *([STATUS] if statuses else [])]
    for card in cards:
        status = [statuses[card.key]] if statuses else []
        yield [*(column.write(card) for column in layout.columns), layout.kind, *status]
