"""Small sheets for the tests, and the faults that they give."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from cards.games import GAMES
from cards.sheets.faults import BadSheet
from cards.sheets.reading import read_sheet

SPEEDBALL, FAN = GAMES["speedball-go"], GAMES["sports-fan"]
MONA = {
    "number": "901",
    "name": "Mona Zahrawy",
    "gender": "female",
    "nationality": "Egypt",
    "club": "Red Dune",
    "active": "yes",
    "legend": "no",
    "solo": "7.5",
    "singles": "8",
    "doubles": "6.5",
    "right": "70",
    "left": "70",
    "fore": "70",
    "back": "70",
}
HEADER = list(MONA)


def athlete(**changes):
    return list((MONA | changes).values())


def text(*rows, separator=";", header=HEADER):
    return "".join(separator.join(row) + "\r\n" for row in [header, *rows])


def sheet(*rows, **options):
    return text(*rows, **options).encode()


def workbook(change=lambda book: None, **worksheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in worksheets.items():
        worksheet = book.create_sheet(title)
        for row in rows:
            worksheet.append(row)
    change(book)
    book.save(file := BytesIO())
    return file.getvalue()


def rewritten(data, old, new):
    """The workbook with a piece of its XML replaced, to get what openpyxl never writes."""
    with ZipFile(BytesIO(data)) as source, ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as copy:
        assert any(old in source.read(name) for name in source.namelist())
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(old, new))
    return file.getvalue()


def cards(data, game=SPEEDBALL, **options):
    return read_sheet(game, data, **options).cards


def faults(data, game=SPEEDBALL, **options):
    with pytest.raises(BadSheet) as caught:
        read_sheet(game, data, **options)
    return caught.value.faults


def places(data, game=SPEEDBALL, **options):
    return [(fault.row, fault.column) for fault in faults(data, game, **options)]
