"""Gives each note its target, direction and value: by rules, by a large model, or as a person corrects."""
