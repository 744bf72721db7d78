import subprocess
import sys


def test_a_concordance_stops_at_the_limit():
    command = [sys.executable, "-m", "cascade", "search", "x:VG[verb(leave)]", "-", "--limit", "2"]
    text = "She left. They are leaving. He leaves."
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8")
    first, second, count = done.stdout.splitlines()
    assert first.startswith("stdin") and first.endswith('x="left"')
    assert first.index("[left]") == second.index("[are leaving]")
    assert count == "2 matches in 1 story (stopped at the limit)"
