import pytest

from gamehub.service.fair_queue import FairQueue


def filled(items):
    """An item's first letter is its site."""
    queue = FairQueue()
    for item in items.split():
        queue.add(item[0], item)
    return queue


def drain(queue, **costs):
    served = []
    while queue:
        served.append(queue.pop())
        site = served[-1][0]
        queue.charge(site, costs.get(site, 1))
    return " ".join(served)


def test_sites_alternate_and_each_keeps_its_order():
    assert drain(filled("a1 a2 a3 b1 b2 c1")) == "a1 b1 c1 a2 b2 a3"


def test_a_site_is_served_until_it_has_had_a_quantum():
    assert drain(filled("a1 a2 a3 a4 a5 b1 b2"), a=0.5) == "a1 a2 b1 a3 a4 b2 a5"


def test_a_site_with_nothing_left_is_forgotten():
    queue = filled("a1 b1 b2")
    queue.charge("a", 0.9)
    for _ in range(2):
        queue.discard("a1")
    assert (len(queue), queue.count("a"), queue.count_other_sites("b")) == (2, 0, 0)
    for item in ("a2", "a3"):
        queue.add("a", item)
    assert drain(queue, a=0.5) == "b1 a2 a3 b2"


@pytest.mark.parametrize(
    ("items", "shed"), [("a1 b1 b2 c1", "b2"), ("a1 b1 b2", "b2"), ("a1 b1 c1", "a1")]
)
def test_the_site_with_most_is_shed_and_never_a_newcomer(items, shed):
    queue = filled(items)
    assert queue.shed() == shed
    assert set(queue) == set(items.split()) - {shed}
