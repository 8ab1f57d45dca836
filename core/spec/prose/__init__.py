"""Briefs written as prose: telling them from specs, and finding what they ask for without a model."""
