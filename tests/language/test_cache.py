"""The cache of compiled grammars, when other things happen at the same time."""

import os
import pickle
import shutil
import subprocess
import sys
import tempfile
from unittest.mock import Mock

import pytest

import cascade
from cascade.language import cache, compiler, store
from tests import small_domain as d

MAIN = """
    words X = file("list.txt")
    template T
        v: text

    phase domain
    rule r X
        => T(v = match)
    """
READER = """
import sys, cascade
from cascade.language import cache, store
cache.MOST_ENTRIES = 1
for folder in sys.argv[1:] * 5:
    store._recent.clear()
    events = cascade.load(folder).extract("one two").events
    print(*(fill.value for event in events for _, fill in event.walk()))
"""


def found(folder):
    store._recent.clear()
    return [each["v"][0] for each in d.made(cascade.load(folder), "one two")]


def domain(path, word):
    folder = d.write(path, MAIN, {"list.txt": word})
    for file in folder.rglob("*"):
        os.utime(file, (1, 1))
    return folder


def after(monkeypatch, module, name, act):
    real = getattr(module, name)

    def wrapped(*arguments):
        result = real(*arguments)
        if module is not pickle or isinstance(arguments[0], cache._Compiled):
            monkeypatch.setattr(module, name, real)
            act()
        return result

    monkeypatch.setattr(module, name, wrapped)


@pytest.fixture
def kept(tmp_path, monkeypatch):
    monkeypatch.setenv("CASCADE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def folder(tmp_path, kept):
    return domain(tmp_path / "one", "one")


def test_a_new_time_on_the_same_content_is_no_edit(folder, monkeypatch):
    found(folder)
    (folder / "list.txt").touch()
    monkeypatch.delattr(compiler, "compile_grammar")
    assert found(folder) == ["one"]


@pytest.mark.parametrize("keeps_time", [False, True])
@pytest.mark.parametrize("step", [(compiler, "compile_grammar"), (pickle, "dumps")])
def test_a_file_saved_during_a_run_is_read_by_the_next(folder, monkeypatch, step, keeps_time):
    def save():
        (folder / "list.txt").write_text("two")
        if keeps_time:
            os.utime(folder / "list.txt", (1, 1))

    after(monkeypatch, *step, save)
    assert found(folder) == ["one"]
    assert found(folder) == ["two"]


def test_a_file_deleted_during_a_run_is_missed_by_the_next(folder, monkeypatch):
    after(monkeypatch, compiler, "compile_grammar", (folder / "list.txt").unlink)
    assert found(folder) == ["one"]
    with pytest.raises(cascade.GrammarError, match=r"list\.txt"):
        found(folder)


def test_runs_that_write_and_evict_the_same_entries_get_their_own_grammars(folder, tmp_path, kept):
    command = [sys.executable, "-c", READER, folder, domain(tmp_path / "two", "two")]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    runs = [subprocess.Popen(command, **pipes) for _ in range(4)]
    assert [run.communicate()[0] for run in runs] == ["one\ntwo\n" * 5] * 4
    assert not list(kept.rglob("tmp*"))


def test_a_read_only_cache_is_used_and_an_edit_still_noticed(folder, kept, monkeypatch):
    found(folder)
    entries = [kept, *kept.rglob("*")]
    for entry in entries:
        entry.chmod(0o500)
    # Root may write whatever the modes say.
    monkeypatch.setattr(tempfile, "NamedTemporaryFile", Mock(side_effect=PermissionError))
    with monkeypatch.context() as patch:
        patch.delattr(compiler, "compile_grammar")
        assert found(folder) == ["one"]
    (folder / "list.txt").write_text("two")
    assert found(folder) == ["two"]
    for entry in entries:
        entry.chmod(0o700)


def test_entries_that_are_swapped_are_not_believed(folder, tmp_path, kept):
    found(folder)
    [first] = [entry for entry in kept.iterdir() if entry.is_file()]
    other = domain(tmp_path / "two", "two")
    found(other)
    [second] = [entry for entry in kept.iterdir() if entry.is_file() and entry != first]
    shutil.copy(first, second)
    assert found(other) == ["two"]
