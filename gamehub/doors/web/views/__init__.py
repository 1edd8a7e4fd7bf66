"""What the lobby holds, as the browser is shown it: each encoded once for all its readers."""
