"""The embedded observer, which questions small models about a picture and writes its inventory."""
