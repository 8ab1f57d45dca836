"""Who is asked, and the record of each call."""
