import datetime

import pandas
import pytest

from cascade import InputError, Story

DAY = datetime.date(2024, 3, 5)


@pytest.mark.parametrize(
    "date", ["2024-03-05", datetime.datetime(2024, 3, 5, 9), pandas.Timestamp("2024-03-05 23:00")]
)
def test_a_date_becomes_a_day(date):
    assert Story("x", 7, date=date) == Story("x", "7", date=DAY)


@pytest.mark.parametrize("missing", [None, "", float("nan"), pandas.NA, pandas.NaT])
def test_a_missing_part_is_empty(missing):
    assert Story(missing, missing, missing, missing) == Story("")


@pytest.mark.parametrize(
    ("part", "value"),
    [("text", b"x"), ("text", 1), ("id", 1.5), ("title", []), ("date", "5/3/24"), ("date", 2024)],
)
def test_any_other_value_is_refused(part, value):
    with pytest.raises(InputError, match=f"A story's {part} must be"):
        Story(**{"text": "x", part: value})
