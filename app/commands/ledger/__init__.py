"""The commands for fixes, notes and sign-offs."""
