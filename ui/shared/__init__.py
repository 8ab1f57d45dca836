"""Forms, pages and dialogs that several features use and that, unlike widgets, know the open project."""
