"""The measurements: faults in a film that code finds with no model, such as black frames or clipping."""

from core.judges.measurement import judge  # Importing it registers the judge.
