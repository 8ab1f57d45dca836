"""Signing a version off, recording other approvals, and overriding the film judge's scores."""
