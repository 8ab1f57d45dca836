"""The window: Qt only, with no SQL, HTTP or scoring."""
