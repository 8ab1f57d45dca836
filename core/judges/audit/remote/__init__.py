"""The observer and the auditor on remote models."""
