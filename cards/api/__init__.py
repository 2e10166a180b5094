"""The routes for games and their cards."""
