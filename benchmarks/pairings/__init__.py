"""Swiss pairings: against bbpPairings, and against the clock."""
