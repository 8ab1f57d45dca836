"""How a project file is known."""

SUFFIX = ".stopline"
APPLICATION_ID = int.from_bytes(b"STPL")
FORMAT = 1
# Raised whenever the same stored replies would settle differently.
RULES_VERSION = 1
