"""Rooms, and all that is said."""
