"""The command line and start-up. It wires the core to the window, and holds no rules."""
