"""The observer, the auditor and the spec drafter that run on large language models."""
