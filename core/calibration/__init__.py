"""Calibration studies, which run a suite of known cases to show whether a model can be trusted in a role."""
