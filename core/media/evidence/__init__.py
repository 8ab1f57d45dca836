"""Measures what needs no model: cuts, faults and loudness in a film, and the colours of a frame."""
