"""How a project file is known."""

SUFFIX = ".stopline"
APPLICATION_ID = int.from_bytes(b"STPL")
FORMAT = 2
# Older formats that have today's tables. Such a file is read as it is, and migrated by its first change.
READ_AS_THEY_ARE = (1,)
# Raised whenever the same stored replies would settle differently.
RULES_VERSION = 1
