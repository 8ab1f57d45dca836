"""The gallery in which a shot's candidates are ranked, kept, dropped and promoted."""
