"""Tournaments in the browser. Acting on one is left to the `/tournament` command."""
