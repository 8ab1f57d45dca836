"""The jury: rounds, matches and generation."""
