"""A shot's fixes across its versions. Pure: entries go in, and the ledger is replayed from them."""
