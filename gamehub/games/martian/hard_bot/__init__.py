"""The hard bot for two players: a search of its own, and an evaluation fitted by self-play."""
