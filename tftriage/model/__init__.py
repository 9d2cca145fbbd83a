"""Addresses, changes, plans and states."""
