"""The small engine's observer and auditor, and the vocabulary and colour rules that they share."""
