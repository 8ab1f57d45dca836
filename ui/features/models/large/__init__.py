"""Offering, downloading, proving and choosing the large local model in the window."""
