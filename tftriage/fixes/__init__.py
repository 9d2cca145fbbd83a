"""Marks: what each does to a scenario, how it is written, what it costs, and which to suggest."""
