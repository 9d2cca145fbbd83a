"""The only caller of terraform and tofu."""
