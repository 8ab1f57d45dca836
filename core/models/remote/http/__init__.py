"""Sending HTTP requests to an endpoint, within its concurrency limit, and reading its errors."""
