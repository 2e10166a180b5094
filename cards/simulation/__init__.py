"""What `scorebook simulate` is made of: bots found by name, and a tally of their games."""
