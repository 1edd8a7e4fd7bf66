"""One client: its login, its commands, and what it is shown."""
