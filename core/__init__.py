"""The rules, judges, project file and use cases. Nothing here needs Qt, so scripts can use it too."""
