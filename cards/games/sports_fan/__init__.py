"""Sports Fan: two to four seats build decks of Plays and Points, to own the most Trophies."""
