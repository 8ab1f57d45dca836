"""One decoder for the viewer and the judges, and what code can measure."""
