"""Writing, drafting and approving a shot's spec and the house spec."""
