"""Looking after this machine: choosing and testing models, health checks, backups and the demo."""
