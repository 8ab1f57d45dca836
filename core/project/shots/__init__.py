"""Storing and listing shots, with their versions, candidates, references and set-up."""
