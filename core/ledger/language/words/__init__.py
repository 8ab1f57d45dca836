"""The tables of words, and the tokens that text is split into."""
