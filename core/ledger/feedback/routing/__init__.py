"""Sending each note of feedback about many shots to the shots that it names. Nothing is guessed."""
