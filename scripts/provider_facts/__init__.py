"""Makes the facts in tftriage/providers/bundled from the real providers. See docs/providers.md."""
