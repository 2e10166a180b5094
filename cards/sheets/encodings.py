"""Turns a text file's bytes into text, and refuses to guess where the guess would show."""

import codecs
import re
import unicodedata

from cards.sheets.faults import BadSheet, Fault, quoted

ENCODINGS = {
    "utf-8": "UTF-8",
    "windows-1252": "Western European (Windows-1252)",
    "windows-1256": "Arabic (Windows-1256)",
    "windows-1250": "Central European (Windows-1250)",
    "windows-1251": "Cyrillic (Windows-1251)",
    "windows-1254": "Turkish (Windows-1254)",
    "windows-1257": "Baltic (Windows-1257)",
    "mac-roman": "Western European (Mac)",
}
_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_FIX = "Save the sheet as XLSX or as CSV UTF-8, or name its encoding."
_WORD = re.compile(
    "(?:[A-Za-z]|[^\x00-\x7f\xa0\xab\xbb\u060c\u061b\u061f\u200e-\u2019\u201c\u201d])+"
)
# No word starts with a vowel sign, and the round t only ends one.
_ARABIC_WORD = re.compile("(?![\u064b-\u0652])(?!.*\u0629[\u0621-\u064a])[\u0621-\u06d2]{2,}")
_LONE_SIGNS = set("\u2022\u2026\u20ac\xa3\xa9\xae\xb0\xb7\xbd\xd7\u0648")


def decode(data: bytes, encoding: str | None = None) -> tuple[str, list[str]]:
    """The text, and a note if its encoding had to be judged from its words."""
    if known := _evident(data) or encoding:
        try:
            return data.decode(known), []
        except UnicodeDecodeError as error:
            row = error.object[: error.start].count(b"\n") + 1
            raise BadSheet(Fault(f"This is not valid {known} text. {_FIX}", row)) from None
    readings = {name: data.decode(name, "replace") for name in ("windows-1252", "windows-1256")}
    for name, text in readings.items():
        words = _foreign_words(text)
        if all(_is_latin(word) or _ARABIC_WORD.fullmatch(word) for word in words):
            sample = ", ".join(map(quoted, words[:5])) or "its punctuation"
            return text, [
                f"The file does not name its encoding, and was read as {ENCODINGS[name]}. "
                f"Check {sample}. If that is wrong: {_FIX}"
            ]
    text = readings["windows-1252"]
    odd = next(word for word in _foreign_words(text) if not _is_latin(word))
    raise BadSheet(
        Fault(
            f"The file is not UTF-8, and its encoding cannot be told: {quoted(odd)} is how one "
            f"word would read. {_FIX}",
            text[: text.index(odd)].count("\n") + 1,
        )
    )


def _evident(data: bytes) -> str | None:
    for mark, name in _MARKS:
        if data.startswith(mark):
            return name
    even, odd = data[0:2000:2].count(0), data[1:2000:2].count(0)
    if max(even, odd) > 4 * min(even, odd) + 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    try:
        data.decode()
    except UnicodeDecodeError:
        if b"\0" in data:
            message = "The file is neither CSV nor XLSX. Save the sheet as one of these."
            raise BadSheet(Fault(message)) from None
        return None
    return "utf-8"


def _foreign_words(text: str) -> list[str]:
    words = dict.fromkeys(_WORD.findall(text))
    return [word for word in words if not word.isascii() and word not in _LONE_SIGNS]


def _is_latin(word: str) -> bool:
    """Whether a Western language could have this word: mostly plain letters, in a usual case."""
    return (
        all(unicodedata.name(letter, "").startswith("LATIN") for letter in word)
        and (len(word) == 1 or any(map(str.isascii, word)))
        and not re.search("[^A-Za-z]{4}|[a-z][À-ÞŠŽŒŸ]|ƒ", word)
    )
