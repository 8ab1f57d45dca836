"""The client's page, and the reply that the client saves from it."""
