"""Finds media files on disk, and notices when they are unfinished, moved or overwritten."""
