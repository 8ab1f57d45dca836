"""The spec editor. It works on values, and leaves storing them to its owner."""
