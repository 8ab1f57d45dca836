"""The audit's result for a version, field by field, and the commands that start and override it."""
