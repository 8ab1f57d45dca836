"""Dailies: playing shots one after another, deciding on each with one key, and summing up."""
