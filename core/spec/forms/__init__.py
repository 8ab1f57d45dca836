"""The readers for each family of spec file formats. Each passes what it finds to a SpecBuilder."""
