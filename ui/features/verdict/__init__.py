"""The verdict on a version: what to do, and why."""
