"""The Help menu: the manual, a check of this machine, the log, and what this program is."""
