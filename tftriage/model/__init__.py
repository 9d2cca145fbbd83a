"""Addresses, attribute paths, values, changes and diffs."""
