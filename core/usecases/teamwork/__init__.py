"""Working together without a server: sending shots, merging projects and resolving disputes."""
