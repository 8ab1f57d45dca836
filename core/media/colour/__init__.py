"""From stored values to sRGB."""
