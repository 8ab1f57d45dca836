"""The small models that Stopline runs on this machine, in a process of their own."""
