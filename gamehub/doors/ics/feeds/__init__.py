"""What many clients are sent alike, and so is worked out once."""
