"""Specs: what a picture is meant to show."""
