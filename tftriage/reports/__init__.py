"""A triage as text, Markdown and JSON."""
