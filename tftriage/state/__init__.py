"""State documents: editing, pushing and restoring them."""
