import pytest

from tests.terminal.sandbox import Window


@pytest.fixture
def window(home, monkeypatch):
    """The full screen at 80 by 24, with colour letters, so that its text tells tiles apart."""
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    for name in ("COLORTERM", "STY", "TMUX", "ZELLIJ"):
        monkeypatch.delenv(name, raising=False)
    window = Window(home)
    yield window
    window.close()
