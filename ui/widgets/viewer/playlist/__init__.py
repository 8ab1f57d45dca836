"""Playing clips one after another, on one timeline."""
