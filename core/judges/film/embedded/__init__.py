"""The film judge on the embedded models."""
