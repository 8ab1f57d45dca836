"""One module for each kind of server that Stopline can ask. `base` says what such a module declares."""
