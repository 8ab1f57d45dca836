"""The Models page, where a person chooses the large local model, roles, endpoints and embedded models."""
