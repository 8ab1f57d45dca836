"""What only the lead's view shows: scores, plots and the board."""
