"""The observer and the auditor on the embedded models."""
