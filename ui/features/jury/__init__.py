"""The Jury page, which holds rounds and matches, and the dialog that generates pictures from a spec."""
