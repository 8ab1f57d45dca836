"""The command line and start-up: wires the core to the window and holds no rules."""
