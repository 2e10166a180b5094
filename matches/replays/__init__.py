"""Replay files: writing them, reading them, and checking them with no server."""
