"""The SQLite file itself: its schema, transactions, events and backups."""
