"""What a model's reply must look like, how it is checked, and the ways in which it can fail."""
