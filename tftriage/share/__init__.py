"""The guarded browser server."""
