import errno
from types import SimpleNamespace

import pytest

from cascade.cli import windows


@pytest.fixture(params=["win32", "linux"])
def on_windows(request, monkeypatch):
    monkeypatch.setattr(windows, "sys", SimpleNamespace(platform=request.param))
    return request.param == "win32"


def test_wildcards(on_windows, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b.txt", "a.txt", "N"):
        (tmp_path / name).touch()
    files = ["a.txt", "b.txt"] if on_windows else ["*.txt"]
    assert windows.expanded(["*.txt", "*.csv", "[NG]*"]) == [*files, "*.csv", "[NG]*"]


def test_quoting(on_windows):
    assert windows.quoted("my keys") == ('"my keys"' if on_windows else "'my keys'")


def test_a_closed_pipe(on_windows):
    assert windows.is_closed_pipe(BrokenPipeError())
    assert windows.is_closed_pipe(OSError(errno.EINVAL, "")) == on_windows
    assert not windows.is_closed_pipe(OSError(errno.ENOSPC, ""))
