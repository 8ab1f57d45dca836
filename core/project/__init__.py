"""The project file: an SQLite database of events, and the functions that read and change it.

A function whose name ends in `_in` takes a connection, and runs inside its caller's read or write.
"""
