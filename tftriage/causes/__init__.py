"""Why each instance changes: provenance, classification, grouping and risk."""
