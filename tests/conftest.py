"""Every test gets a home of its own, reads English, and may use no network but loopback."""

import os

import pytest
from hypothesis import HealthCheck, settings

from tests.processes import Process

# At import, so that processes started by fixtures of any scope speak English too.
os.environ["LANGUAGE"] = "en"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    home = tmp_path / "home"
    monkeypatch.setenv("LANPLAY_HOME", str(home))
    monkeypatch.setenv("LANPLAY_INTERFACE", "127.0.0.1")
    return home


@pytest.fixture
def start():
    """Starts `lanplay ... --json`, and ends it with the test."""
    started = []

    def start(*words, **options):
        started.append(Process(*words, **options))
        return started[-1]

    yield start
    for process in started:
        process.close()
