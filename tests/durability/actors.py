"""Runs several scripts side by side, on a memory hub's clock."""

from math import inf

PATIENCE_SECONDS = 1200
EPSILON = 1e-7


class Actor:
    """`run` is a generator, which yields the seconds or the condition for which it waits."""

    def __init__(self, hub):
        self.hub = hub
        self.done = False
        self.waits = []
        """When each wait for seconds began and was to end."""
        self._steps = self.run()
        self._lost = self._due = 0.0
        self.condition = None

    def run(self):
        raise NotImplementedError

    def answer_pings(self):
        pass

    @property
    def now(self):
        """Its own time, which leaves out what it has lost to faults."""
        return self.hub.clock.seconds() - self._lost

    @property
    def wakes_at(self):
        """By the hub's clock."""
        return inf if self.done else self._due + self._lost

    def delay(self, seconds):
        self._lost += seconds

    def act(self):
        """Do all that is due, and say whether there was anything."""
        acted = False
        while not self.done and self._ready():
            acted = True
            wait = next(self._steps, None)
            self.done = wait is None
            if callable(wait):
                self.condition, self._due = wait, self.now + PATIENCE_SECONDS
            elif wait is not None:
                self.condition, self._due = None, self.now + wait
                self.waits.append((self.now, self._due))
        self.answer_pings()
        return acted

    def _ready(self):
        due = self.now >= self._due - EPSILON
        if self.condition is None:
            return due
        assert not due, f"{self} waited in vain until {self.condition.__name__}"
        return self.condition()


def run_together(hub, actors):
    """After each of the hub's timers, those who wait for it act first, then the rest in order."""
    while True:
        in_order = sorted(actors, key=lambda actor: actor.condition is None)
        if [actor for actor in in_order if actor.act()]:
            hub.settle()
            continue  # That may have met another's condition.
        if all(actor.done for actor in actors):
            return
        timers = [call.getTime() for call in hub.clock.getDelayedCalls()]
        soonest = min([*timers, *(actor.wakes_at for actor in actors)])
        hub.advance(max(0, soonest - hub.clock.seconds()))
