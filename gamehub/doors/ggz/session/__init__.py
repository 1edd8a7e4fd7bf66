"""One client: its connection, its session in the lobby, and its table."""
