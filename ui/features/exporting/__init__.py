"""The export dialog with its preview, and the dialog for the client's page."""
