"""Following notes into a newer version, and closing or keeping each one there."""
