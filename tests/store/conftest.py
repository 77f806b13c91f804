import pytest

from tests.store.homes import Commands


@pytest.fixture
def lanplay(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    return Commands(capsys, monkeypatch)
