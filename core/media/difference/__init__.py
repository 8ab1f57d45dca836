"""Works out what changed between two versions: which frames show the same thing, and where they differ."""
