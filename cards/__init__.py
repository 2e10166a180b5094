"""Cards: the catalogue, the engine and the games."""
