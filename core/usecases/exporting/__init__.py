"""Exporting a version, a shot or the project as a report, a sheet or markers."""
