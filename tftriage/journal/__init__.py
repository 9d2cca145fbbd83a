"""Marks and notes on disk, shared between people."""
