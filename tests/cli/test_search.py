from tests.in_process import run


def test_a_concordance_stops_at_the_limit():
    text = "She left. They are leaving. He leaves."
    done = run("search", "x:VG[verb(leave)]", "-", "--limit", "2", input=text)
    first, second, count = done.stdout.splitlines()
    assert first.startswith("stdin") and first.endswith('x="left"')
    assert first.index("[left]") == second.index("[are leaving]")
    assert count == "2 matches in 1 story (stopped at the limit)"
