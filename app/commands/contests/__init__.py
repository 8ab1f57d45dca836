"""The commands that generate pictures, or score them by a jury or a rubric."""
