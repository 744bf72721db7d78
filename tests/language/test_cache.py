"""The cache of compiled grammars: through edits and damage, and beside other runs."""

import os
import pickle
import shutil
import subprocess
import sys
import tempfile
from unittest.mock import Mock

import pytest

import cascade
from cascade.files import locations
from cascade.language import cache, compiler, parser, sources, store, versions
from tests import small_domain as d
from tests.language.spread_domain import FILES, MAIN

READER = """
import sys, cascade
from cascade.language import cache, store
cache.MOST_ENTRIES = 1
for folder in sys.argv[1:] * 5:
    store._recent.clear()
    events = cascade.load(folder).extract("two four").events
    print(*(fill.value for event in events for _, fill in event.walk()))
"""


def found(folder):
    store._recent.clear()
    return [each["v"][0] for each in d.made(cascade.load(folder), "one two three four")]


def domain(path, word):
    folder = d.write(path, MAIN, {**FILES, "parts/list.txt": word})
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
def kept(tmp_path, monkeypatch, real_cache):
    monkeypatch.setenv("CASCADE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def folder(tmp_path, kept):
    return domain(tmp_path / "domain", "two")


@pytest.fixture
def loaded(folder):
    assert found(folder) == ["one", "two", "three"]
    return folder


def test_a_new_time_on_the_same_content_is_no_edit(folder, monkeypatch):
    found(folder)
    (folder / "parts/list.txt").touch()
    monkeypatch.delattr(compiler, "compile_grammar")
    assert found(folder) == ["one", "two", "three"]


@pytest.mark.parametrize("keeps_time", [False, True])
@pytest.mark.parametrize("step", [(compiler, "compile_grammar"), (pickle, "dumps")])
def test_a_file_saved_during_a_run_is_read_by_the_next(folder, monkeypatch, step, keeps_time):
    def save():
        (folder / "parts/list.txt").write_text("four")
        if keeps_time:
            os.utime(folder / "parts/list.txt", (1, 1))

    after(monkeypatch, *step, save)
    assert found(folder) == ["one", "two", "three"]
    assert found(folder) == ["one", "three", "four"]


def test_a_file_deleted_during_a_run_is_missed_by_the_next(folder, monkeypatch):
    after(monkeypatch, compiler, "compile_grammar", (folder / "parts/list.txt").unlink)
    assert found(folder) == ["one", "two", "three"]
    with pytest.raises(cascade.GrammarError, match=r"list\.txt"):
        found(folder)


def test_runs_that_write_and_evict_the_same_entries_get_their_own_grammars(folder, tmp_path, kept):
    command = [sys.executable, "-c", READER, folder, domain(tmp_path / "other", "four")]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    runs = [subprocess.Popen(command, **pipes) for _ in range(4)]
    assert [run.communicate()[0] for run in runs] == ["two\nfour\n" * 5] * 4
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
        assert found(folder) == ["one", "two", "three"]
    (folder / "parts/list.txt").write_text("four")
    assert found(folder) == ["one", "three", "four"]
    for entry in entries:
        entry.chmod(0o700)


def test_entries_that_are_swapped_are_not_believed(folder, tmp_path, kept):
    found(folder)
    [first] = [entry for entry in (kept / "grammars").iterdir() if entry.is_file()]
    other = domain(tmp_path / "other", "four")
    found(other)
    [second] = [
        entry for entry in (kept / "grammars").iterdir() if entry.is_file() and entry != first
    ]
    shutil.copy(first, second)
    assert found(other) == ["one", "three", "four"]


@pytest.mark.parametrize(
    ("name", "old", "new", "wanted"),
    [
        ("main.grammar", "r X\n    =", 'r "four"=', ["four"]),
        ("parts/words.grammar", "one", "six", ["two", "three"]),
        ("parts/list.txt", "two", "six", ["one", "three"]),
        ("parts/forms.tsv", "three", "seven", ["one", "two"]),
    ],
)
def test_an_edit_is_noticed_though_size_and_time_stay_the_same(loaded, name, old, new, wanted):
    file = loaded / name
    file.write_text(file.read_text().replace(old, new))
    os.utime(file, (1, 1))
    assert found(loaded) == wanted


def test_a_new_grammar_file_and_a_deleted_list_are_noticed(loaded):
    (loaded / "more.grammar").write_text("words X = four")
    assert found(loaded) == ["one", "two", "three", "four"]
    (loaded / "parts/list.txt").unlink()
    with pytest.raises(cascade.GrammarError, match=r"list\.txt"):
        cascade.load(loaded)


def test_a_new_file_that_hides_a_general_one_is_noticed(loaded, tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "GRAMMARS", tmp_path)
    monkeypatch.setattr(locations, "GRAMMARS", tmp_path)
    (loaded / "parts/list.txt").rename(tmp_path / "list.txt")
    (loaded / "parts/forms.tsv").write_text("")
    os.utime(loaded / "parts/forms.tsv", (1, 1))
    assert found(loaded) == ["one", "two"]
    (loaded / "parts/list.txt").write_text("four")
    assert found(loaded) == ["one", "four"]


@pytest.mark.parametrize(
    "damage", [lambda b: b"", lambda b: b[: len(b) // 2], lambda b: b.replace(b"two", b"six")]
)
def test_a_damaged_cache_is_harmless(loaded, kept, damage):
    entries = [entry for entry in kept.rglob("*") if entry.is_file()]
    assert {entry.parent.name for entry in entries} == {"grammars", "syntax", "tags", "lexicons"}
    for entry in entries:
        entry.write_bytes(damage(entry.read_bytes()))
    assert found(loaded) == ["one", "two", "three"]


def test_an_unchanged_file_is_not_parsed_again(loaded, monkeypatch):
    (loaded / "parts/list.txt").write_text("four")
    monkeypatch.delattr(parser, "_lark")
    assert found(loaded) == ["one", "three", "four"]


def test_a_kept_lexicon_follows_the_classes(loaded):
    (loaded / "main.grammar").write_text(
        (loaded / "main.grammar").read_text().replace("r X", "r Y")
    )
    (loaded / "more.grammar").write_text("class Y\nclass X < Y")
    assert found(loaded) == ["one", "two", "three"]


def test_a_cache_that_cannot_be_written_is_harmless(loaded, monkeypatch):
    monkeypatch.setenv("CASCADE_CACHE", str(loaded / "domain.toml" / "cache"))
    assert found(loaded) == ["one", "two", "three"]


def compiles_again(folder, monkeypatch):
    spy = Mock(wraps=compiler.compile_grammar)
    monkeypatch.setattr(compiler, "compile_grammar", spy)
    assert found(folder) == ["one", "two", "three"]
    return spy.called


@pytest.mark.parametrize("library", versions.COMPILED_WITH)
def test_an_upgraded_library_gets_entries_of_its_own(loaded, monkeypatch, request, library):
    assert not compiles_again(loaded, monkeypatch)
    monkeypatch.setitem(versions.library_versions(), library, "1.0")
    store.code_digest.cache_clear()
    request.addfinalizer(store.code_digest.cache_clear)
    assert compiles_again(loaded, monkeypatch)


@pytest.mark.parametrize("opened", ["entries", "shelves", "another owner"])
def test_an_entry_that_another_user_could_write_is_never_loaded(loaded, kept, monkeypatch, opened):
    if opened == "another owner":
        monkeypatch.setattr(os, "geteuid", Mock(return_value=os.geteuid() + 1))
    else:
        for path in kept.glob("*/*" if opened == "entries" else "*"):
            path.chmod(0o770)
    unpickle = Mock(wraps=pickle.loads)
    monkeypatch.setattr(pickle, "loads", unpickle)
    assert found(loaded) == ["one", "two", "three"]
    unpickle.assert_not_called()


def test_a_user_with_no_home_needs_no_cache(folder, tmp_path, monkeypatch):
    for name in ("CASCADE_CACHE", "HOME", "XDG_CACHE_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("pwd.getpwuid", Mock(side_effect=KeyError))
    monkeypatch.chdir(tmp_path)
    assert found(folder) == ["one", "two", "three"]
    assert list(tmp_path.iterdir()) == [folder]


def test_a_grammar_that_is_out_of_date_is_not_unpickled(loaded, monkeypatch):
    (loaded / "parts/list.txt").write_text("four")
    monkeypatch.setattr(cache, "pickle", Mock(wraps=pickle, HIGHEST_PROTOCOL=5))
    assert found(loaded) == ["one", "three", "four"]
    cache.pickle.loads.assert_not_called()
