"""Studies, which test how far a model can be trusted as a judge: running them and reporting on them."""
