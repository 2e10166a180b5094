"""Runs the few statements that are on a command's path."""

from collections.abc import Mapping
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from psycopg import Cursor


def one_row(statement: str, values: Mapping[str, Any]) -> Any:
    """The first row, or None.

    Postgres plans the statement once for each connection, where through Django's own cursor it
    would do so at every call.
    """
    database = connections[DEFAULT_DB_ALIAS]
    database.ensure_connection()
    with database.wrap_database_errors:
        return Cursor(database.connection).execute(statement, values, prepare=True).fetchone()
