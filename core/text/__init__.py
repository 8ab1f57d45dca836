"""Extracting the text of the emails, Word documents and PDFs that people send, as Markdown."""
