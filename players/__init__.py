"""Players: accounts, tokens and the ledger."""
