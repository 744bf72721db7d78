import json

import pytest

from tests.in_process import run

EXPLAIN = ["explain", "-d", "succession"]
TEXT = "Ann Lee was named president of Acme Corp."


def test_a_text_as_an_argument_or_on_standard_input():
    given, piped = run(*EXPLAIN, TEXT).stdout, run(*EXPLAIN, "-", input=TEXT).stdout
    assert "[was named]VG" in given
    assert piped == "Story stdin\n" + given


def test_one_story_of_a_file_with_its_controls_made_inert(tmp_path):
    path = tmp_path / "news.jsonl"
    stories = [{"id": "a", "text": "It rained."}, {"id": "b\x1b", "text": TEXT}]
    path.write_text("".join(json.dumps(story) + "\n" for story in stories))
    shown = run(*EXPLAIN, path, "--story", "b\x1b").stdout
    assert shown.startswith("Story b\\u001b\n") and "rained" not in shown
    assert "There is no story 'c'" in run(*EXPLAIN, path, "--story", "c").stderr


@pytest.mark.parametrize("path", ["missing", "My nwes/a.txt", "My news/missing"])
def test_a_mistyped_file_is_not_taken_for_a_story(tmp_path, path):
    (tmp_path / "My news").mkdir()
    done = run(*EXPLAIN, path, cwd=tmp_path)
    assert done.returncode == 1 and path in done.stderr
