"""Films, through PyAV."""
