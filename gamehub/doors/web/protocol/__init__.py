"""The WebSocket protocol: its requests, its messages, and the frames that carry them."""
