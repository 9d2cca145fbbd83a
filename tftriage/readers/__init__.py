"""Every kind of plan and state file, read into one model."""
