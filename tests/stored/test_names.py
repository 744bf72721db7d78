"""Every Python name that the manual of release 0.1.0 showed is still there."""

from pathlib import Path
from pkgutil import resolve_name

import pytest

NAMES = (Path(__file__).parent / "release_0_1_0" / "names.txt").read_text("utf-8").split()


@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_still_there(name):
    assert resolve_name(name) is not None
