"""Processes that keep long computations off the reactor, and that end with the hub."""
