import os
import shutil

import pytest

from tests.hosts.lab import Lab, why_not


def _need(reason):
    if reason and os.environ.get("LANPLAY_NEED_HOSTS"):
        pytest.fail(f"these tests must run here, but {reason}")
    if reason:
        pytest.skip(reason)


@pytest.fixture
def lab(tmp_path):
    _need(why_not())
    with Lab(tmp_path) as lab:
        yield lab


@pytest.fixture
def faulty_lab(lab):
    _need(None if shutil.which("nft") else "network faults need nftables")
    return lab
