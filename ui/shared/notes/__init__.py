"""Writing notes and talking about them, for any page that has a viewer."""
