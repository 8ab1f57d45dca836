"""Calibration: studies that say whether a model can be trusted in a role."""
