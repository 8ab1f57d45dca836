"""The export formats. Every module here is imported at start-up, and adds its formats to the registry.

Start-up must stay quick, so these modules import nothing slow until a file is written.
"""
