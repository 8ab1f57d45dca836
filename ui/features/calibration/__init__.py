"""The Calibration page, which runs studies of a model and plots their results."""
