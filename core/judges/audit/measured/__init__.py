"""Measured checks: claims about a file's size, length, sound or colours, decided without a model."""

from core.judges.audit.measured.decide import decide_measured
from core.judges.audit.measured.lines import measurement_lines

__all__ = ["decide_measured", "measurement_lines"]
