import pytest

from cascade.errors import InputError
from cascade.files.reading import read_text
from cascade.files.writing import write_atomically


def test_bytes_that_do_not_decode_are_located(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"\xef\xbb\xbfa\nb\n\xe9")
    with pytest.raises(InputError, match=r"a\.txt:3: Not utf-8 text \(byte 0xe9"):
        read_text(tmp_path / "a.txt")


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "out"
    with write_atomically(path) as stream:
        stream.write("old é")
    with pytest.raises(KeyboardInterrupt), write_atomically(path) as stream:
        stream.write("new")
        raise KeyboardInterrupt
    assert (read_text(path), list(tmp_path.iterdir())) == ("old é", [path])


def test_an_unwritable_path_is_named(tmp_path):
    with pytest.raises(InputError, match="out: Cannot write"), write_atomically(tmp_path / "a/out"):
        pass
