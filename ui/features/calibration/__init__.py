"""The Calibration page: studies, their plots, and sweeps."""
