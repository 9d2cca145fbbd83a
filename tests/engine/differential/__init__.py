"""The differential test: random configurations, with a real engine as the judge of roots and predictions."""
