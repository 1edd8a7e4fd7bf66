from tests.support.workers import log, reactor

__all__ = ["log", "reactor"]
