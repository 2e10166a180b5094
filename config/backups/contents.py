"""What a backup file holds, and where."""

from msgspec import Struct
from psycopg import sql

INDEX = "scorebook-backup.json"
TABLES = "tables/"
PICTURES = "media/"
CHUNK_BYTES = 2**20


class Contents(Struct, frozen=True, tag="scorebook-backup-1", tag_field="format"):
    """The schema is not stored: `migrations` says how to build it. `tables` gives the columns."""

    migrations: list[tuple[str, str]]
    tables: dict[str, list[str]]
    sequences: dict[str, int]
    pictures: list[str]


def copy_statement(table: str, columns: list[str], direction: sql.SQL) -> sql.Composed:
    names = sql.SQL(", ").join(map(sql.Identifier, columns))
    return sql.SQL("COPY {} ({}) {}").format(sql.Identifier(table), names, direction)
