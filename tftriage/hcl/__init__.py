"""Configuration: syntax trees, modules and text splices."""
