"""What changed since the previous version."""
