"""The XML of both protocol versions. Nothing here does I/O."""
