"""The ledger follows a shot's fixes across its versions, and finds its stop lines.

It stores nothing. The project keeps a list of entries, and `replay` works out the ledger from them.
"""
