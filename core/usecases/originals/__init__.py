"""Finding the original files on disk, and keeping the copies that let a project do without them."""
