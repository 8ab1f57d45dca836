"""The film judge: it starts at reject, a model reports, and code decides."""
