"""The differential test of histories: random commits, with a real engine as the judge of which edits are guilty."""
