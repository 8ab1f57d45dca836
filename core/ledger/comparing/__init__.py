"""Compares requests as people and models write them: their targets, amounts, words and places."""
