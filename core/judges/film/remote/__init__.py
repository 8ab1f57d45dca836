"""The film judge on a remote or large local model."""
