"""Edits of source text that leave every other byte as it is."""
