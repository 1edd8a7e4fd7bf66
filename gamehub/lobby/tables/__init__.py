"""Tables and seats: meeting for a game, and coming back to it."""
