"""The code that writes each built-in export format, which is imported only when that format is written."""
