"""Marks, suggestions, prediction, patches, state edits and the bundle."""
