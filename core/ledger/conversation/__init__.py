"""What people say to each other about a shot: comments, replies, corrections and attached pictures."""
