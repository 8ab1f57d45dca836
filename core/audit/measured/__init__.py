"""The claims that code decides from measurements, with no model."""

from core.audit.measured.decide import decide_measured
from core.audit.measured.lines import measurement_lines

__all__ = ["decide_measured", "measurement_lines"]
