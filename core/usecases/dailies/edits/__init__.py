"""Playing the shots of an edit: reading its cuts, and finding the shot and the frames that each one uses."""
