from cascade.scoring.statistics import interval, p_value
from merger import Tally

GOOD, BAD = Tally(2, 2, 2, 2), Tally(0, 2, 0, 2)


def test_the_interval_is_about_two_standard_errors_each_way():
    low, high = interval([GOOD, BAD] * 50)
    assert 38 < low < 42
    assert 58 < high < 62


def test_a_steady_gain_is_significant_and_a_reshuffle_is_not():
    assert p_value([BAD] * 30, [GOOD] * 30) < 0.01
    assert p_value([GOOD, BAD] * 15, [BAD, GOOD] * 15) == 1
