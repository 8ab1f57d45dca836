"""The rubric judge, which scores a picture or a line of text on a team's own weighted axes."""
