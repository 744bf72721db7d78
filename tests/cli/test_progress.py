"""Progress with an estimate of the time left, by a clock that the tests set."""

import sys

from cascade.cli import progress


def reported(monkeypatch, capsys, steps, show=True):
    clock = iter([0, *(seconds for seconds, _ in steps)])
    monkeypatch.setattr(progress, "monotonic", lambda: next(clock))
    with progress.estimated_progress(show) as report:
        for _, share in steps:
            report("Learning", share)
    shown = capsys.readouterr()
    assert not shown.out
    return shown.err


def test_a_log_gets_occasional_lines(monkeypatch, capsys):
    steps = [(1, 0.01), (3, 0.01), (4, 0.02), (30, 0.5), (45, 1.0)]
    assert reported(monkeypatch, capsys, steps).splitlines() == [
        "Learning: 1%, about 5 minutes left",
        "Learning: 50%, about 30 seconds left",
        "Learning: 100%",
    ]


def test_short_and_quiet_runs_show_nothing(monkeypatch, capsys):
    assert not reported(monkeypatch, capsys, [(0, 0), (1, 1)])
    assert not reported(monkeypatch, capsys, [(60, 0.5)], show=False)


def test_a_terminal_gets_the_latest_estimate(monkeypatch, capsys):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "50%, about 5 seconds left" in reported(monkeypatch, capsys, [(3, 0), (4, 0.5)])
