"""One open triage: its inputs, explanation and marks."""
