"""What is known about particular providers."""
