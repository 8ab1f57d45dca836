"""The jury: how close each attempt comes to a target."""
