"""Specs, which say what a picture or film should show, and how they are read, drafted and written."""
