"""The lists of rooms, games, players and tables, and the updates that keep them current."""
