"""The use cases that the window and the command line share, with one package for each activity."""
