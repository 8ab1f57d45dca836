"""One reader for each family of spec files. Each hands what it finds to a SpecBuilder."""
