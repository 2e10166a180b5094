"""The routes for accounts and the ledger."""
