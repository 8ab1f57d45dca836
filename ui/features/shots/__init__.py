"""The list of shots, and the commands that make, rename, remove and set up a shot."""
