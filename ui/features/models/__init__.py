"""The Models page: endpoints, roles and the embedded models."""
