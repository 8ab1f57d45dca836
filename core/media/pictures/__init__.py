"""Reading one picture from one file."""
