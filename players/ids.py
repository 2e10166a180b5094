"""Ids that cannot be guessed, and that are safe in a URL or on a command line."""

import secrets
from base64 import b32encode


def new_id() -> str:
    return b32encode(secrets.token_bytes(15)).decode().lower()
