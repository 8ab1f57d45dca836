"""The jury, which scores how close each attempt comes to a target, and the matches played with it."""
