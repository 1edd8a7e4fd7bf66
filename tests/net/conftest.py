import pytest

from tests.support.people import PEOPLE


@pytest.fixture(params=PEOPLE.values(), ids=PEOPLE)
def person(request):
    return request.param
