"""The Rubric page, which edits rubrics and scores entries by them."""
