import datetime

import pytest

from cascade.text.story import Story
from tests.formats.samples import MINE, read


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_csv_as_spreadsheets_save_it(tmp_path, delimiter, end):
    rows = [
        "\ufeffNews",
        "",
        "Ref|Head| Body |Day",
        '7 |H|"a, b; ""c""\nd"|04/03/2020',
        "|||",
        "||e|",
    ]
    data = end.join(rows).replace("|", delimiter)
    assert read(tmp_path, "n.csv", data, columns=MINE) == [
        Story('a, b; "c"\nd', "7", "H", datetime.date(2020, 3, 4)),
        Story("e", "n-7"),
    ]


def test_a_long_cell(tmp_path):
    assert read(tmp_path, "n.csv", "text\n" + "a" * 300_000) == [Story("a" * 300_000, "n-2")]
