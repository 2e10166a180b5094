"""Streams, long polls and the feed: telling clients of changes as they happen."""
