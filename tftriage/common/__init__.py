"""What every layer needs: errors, files, limits, and text that is safe to show."""
