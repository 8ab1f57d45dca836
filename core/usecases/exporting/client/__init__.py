"""Making the client's page: choosing what it shows, coding its media, and writing it."""
