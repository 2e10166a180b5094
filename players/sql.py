"""Runs the few statements that are on a command's path."""

import threading
from collections.abc import Mapping
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from psycopg import Cursor

_cursors = threading.local()


def one_row(statement: str, values: Mapping[str, Any]) -> Any:
    """The first row, or None.

    Each statement keeps a cursor of its own, so Postgres plans it and psycopg looks up its
    adapters once for each connection. Through Django's cursor, both would do so at every call.
    """
    database = connections[DEFAULT_DB_ALIAS]
    if database.connection is None:
        database.ensure_connection()
    with database.wrap_database_errors:
        cursor = vars(_cursors).get(statement)
        if cursor is None or cursor.connection is not database.connection:
            cursor = vars(_cursors)[statement] = Cursor(database.connection)
        return cursor.execute(statement, values, prepare=True).fetchone()
