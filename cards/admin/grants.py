"""Staff give cards to players."""
