"""The rules, judges, project file and use cases. Nothing here needs Qt.

Each package lists its exports in an `__init__.pyi`, and loads them when they are first used.
"""
