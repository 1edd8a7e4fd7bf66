import pytest
from twisted.internet.task import Clock
from twisted.python.failure import Failure

from gamehub.lobby import DAY
from gamehub.service.backups import CHECK_SECONDS, BackupService
from gamehub.service.config import Config
from gamehub.store import backups
from tests.store.samples import opened


class Reactor(Clock):
    """It is its own thread pool, whose jobs wait for `work`."""

    def __init__(self):
        super().__init__()
        self.jobs = []

    def getThreadPool(self):
        return self

    def callInThreadWithCallback(self, report, function, *arguments):
        self.jobs.append((report, function, arguments))

    def callFromThread(self, function, *arguments):
        function(*arguments)

    def work(self):
        report, function, arguments = self.jobs.pop()
        try:
            result = function(*arguments)
        except Exception:
            report(False, Failure())
        else:
            report(True, result)


@pytest.fixture
def reactor():
    return Reactor()


@pytest.fixture
def start(reactor, tmp_path, monkeypatch):
    def start(keep=Config().backups.keep, free=1 << 40):  # noqa: B008
        monkeypatch.setattr(backups, "free_bytes", lambda folder: free)
        service = BackupService(reactor, store, keep, reactor.seconds)
        service.startService()
        reactor.advance(CHECK_SECONDS)
        return service

    with opened(tmp_path) as store:
        yield start


def test_by_default_each_day_gets_a_backup_made_off_the_reactor(start, reactor, tmp_path):
    start()
    for made, pause in enumerate((DAY, DAY, CHECK_SECONDS)):
        assert len(list(tmp_path.glob("backups/*"))) == made
        reactor.work()
        reactor.advance(pause)
    reactor.work()
    assert len(list(tmp_path.glob("backups/*"))) == 3


def test_a_slow_backup_is_not_doubled_and_a_stop_waits_for_it(start, reactor):
    service = start()
    reactor.advance(CHECK_SECONDS)
    assert len(reactor.jobs) == 1
    stopped = service.stopService()
    assert not stopped.called
    reactor.work()
    assert stopped.called
    assert not reactor.getDelayedCalls()


def test_a_small_disk_gets_none_and_is_tried_again_the_next_day(start, reactor, tmp_path):
    start(free=8 << 20)
    reactor.work()
    reactor.advance(CHECK_SECONDS)
    assert (reactor.jobs, list(tmp_path.glob("backups/*"))) == ([], [])
    reactor.advance(DAY)
    assert reactor.jobs


def test_they_can_be_turned_off(start, reactor):
    start(keep=0)
    assert not reactor.jobs
