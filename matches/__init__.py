"""Matches: the log, the lobby, commands, clocks and bot turns."""
