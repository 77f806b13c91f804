import pytest

from tests.ui.sandbox import Window


@pytest.fixture
def window(home, monkeypatch):
    """The full screen at 80 by 24, with colour letters, so that its text tells tiles apart."""
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("COLORTERM", raising=False)
    window = Window(home)
    yield window
    window.close()
