"""The audit: a blind observer, a text-only auditor, and the rules that settle their replies."""
