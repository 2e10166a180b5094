"""Backups: one zip file of every table and card picture, which needs no program of Postgres."""
