"""What code can find in a film or a sequence, in one pass."""
