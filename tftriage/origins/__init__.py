"""What lies behind the roots: the baseline that was last applied, the edits since, and which of them matter."""
