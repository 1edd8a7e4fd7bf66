"""Games under way and finished: matches, clocks, results, ratings and the archive."""
