"""Stores reviews from request to result, with their calls, and each shot's ledger entries."""
