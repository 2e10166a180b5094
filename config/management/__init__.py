"""The management commands that span the whole service."""
