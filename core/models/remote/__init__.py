"""Models behind an HTTP endpoint: a local server, a studio's GPUs or a hosted service."""
