"""Scenarios, and what a plan of each would do. Explaining, blaming and predicting all go through here."""
