"""Swiss, round-robin and arena tournaments, on the lobby's API."""
