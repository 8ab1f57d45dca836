"""The models that run on this machine, in a process of their own."""
