"""Work that reaches other people: exports, imports of many shots, sending and merging."""
