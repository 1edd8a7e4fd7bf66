"""The binary protocols of GGZ's own games."""
