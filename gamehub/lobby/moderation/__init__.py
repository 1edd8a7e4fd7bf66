"""What the operator and the moderators can do to players."""
