import pytest

from tests.table.room import Room


@pytest.fixture
def room():
    return Room()
