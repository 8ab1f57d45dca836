"""The lead's board, which shows the state of every shot in one table."""
