"""Compiling a domain from an editor's texts."""

import pytest

from cascade import GrammarError
from cascade.language.domain import load_domain, load_unsaved
from tests.small_domain import write


def test_an_unsaved_text_is_compiled_in_place_of_the_file(tmp_path, real_cache):
    folder = write(tmp_path, "template Old\n  name: text").resolve()
    unsaved = {folder / "main.grammar": "\ufefftemplate New\r\n  name: text\r\n"}
    assert "New" in load_unsaved(folder, unsaved).grammar.schema.types
    assert "New" not in load_domain(folder).grammar.schema.types


def test_a_file_that_was_never_saved_belongs_to_the_domain(tmp_path):
    folder = write(tmp_path, "class Firm").resolve()
    with pytest.raises(GrammarError, match=r"new\.grammar:1:14: Unknown class"):
        load_unsaved(folder, {folder / "new.grammar": "class Bank < Frim"})
