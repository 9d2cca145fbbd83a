"""The commands. Textual loads only to open the app."""
