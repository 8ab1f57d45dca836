"""What a person does to a shot by hand: making, naming, setting up and removing it, or what is in it."""
