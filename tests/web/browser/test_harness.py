"""The other tests' tools do find what they look for."""

import pytest


def test_axe_finds_a_button_without_a_name(visit):
    tab = visit()
    tab.entrance.wait_for()
    tab.page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    with pytest.raises(AssertionError, match="button-name"):
        tab.expect_accessible()
